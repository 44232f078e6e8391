BEGIN;

CREATE TEMP TABLE stage_86a0e5de (
  "order_id" BIGINT,
  "day" DATE,
  "status" VARCHAR(32),
  "updated_at" TIMESTAMP,
  sluice_order BIGINT,
  sluice_delete BOOLEAN
);

COPY stage_86a0e5de ("order_id", "day", "status", "updated_at", "sluice_order", "sluice_delete")
FROM 's3://bucket/sluice/orders/LOAD/manifest.json'
IAM_ROLE default
MANIFEST FORMAT AS CSV ZSTD NULL AS '' COMPUPDATE OFF STATUPDATE OFF;

SELECT pg_last_copy_count(); -- must be 1000

DELETE FROM stage_86a0e5de WHERE sluice_order IN (
  SELECT sluice_order FROM (
    SELECT sluice_order, ROW_NUMBER() OVER (PARTITION BY "order_id" ORDER BY sluice_order) AS sluice_rank
    FROM stage_86a0e5de) AS ranked
  WHERE sluice_rank > 1);

DELETE FROM stage_86a0e5de USING "sales"."orders"
WHERE "orders"."order_id" = stage_86a0e5de."order_id";

SELECT COUNT(*) FROM stage_86a0e5de;

INSERT INTO "sales"."orders" ("order_id", "day", "status", "updated_at")
SELECT stage_86a0e5de."order_id", stage_86a0e5de."day", stage_86a0e5de."status", stage_86a0e5de."updated_at"
FROM stage_86a0e5de;

DROP TABLE stage_86a0e5de;

COMMIT;
