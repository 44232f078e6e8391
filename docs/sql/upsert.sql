BEGIN;

CREATE TEMP TABLE sluice_stage_86a0e5de74273b16 (
  "order_id" BIGINT,
  "day" DATE,
  "status" VARCHAR(32),
  "updated_at" TIMESTAMP,
  sluice_order BIGINT,
  sluice_delete BOOLEAN
);

COPY sluice_stage_86a0e5de74273b16 ("order_id", "day", "status", "updated_at", "sluice_order", "sluice_delete")
FROM 's3://bucket/sluice/orders/LOAD/manifest.json'
IAM_ROLE default
MANIFEST FORMAT AS CSV ZSTD NULL AS '' COMPUPDATE OFF STATUPDATE OFF;

SELECT pg_last_copy_count(); -- must be 1000

DELETE FROM sluice_stage_86a0e5de74273b16 USING "sales"."orders"
WHERE "orders"."order_id" = sluice_stage_86a0e5de74273b16."order_id"
  AND (sluice_stage_86a0e5de74273b16."updated_at" < "orders"."updated_at" OR (sluice_stage_86a0e5de74273b16."updated_at" IS NULL AND "orders"."updated_at" IS NOT NULL));

DELETE FROM sluice_stage_86a0e5de74273b16 WHERE sluice_order IN (
  SELECT sluice_order FROM (
    SELECT sluice_order, ROW_NUMBER() OVER (PARTITION BY "order_id" ORDER BY "updated_at" DESC NULLS LAST, sluice_order DESC) AS sluice_rank
    FROM sluice_stage_86a0e5de74273b16) AS ranked
  WHERE sluice_rank > 1);

DELETE FROM "sales"."orders" USING sluice_stage_86a0e5de74273b16
WHERE "orders"."order_id" = sluice_stage_86a0e5de74273b16."order_id";

SELECT COUNT(*) FROM sluice_stage_86a0e5de74273b16;

INSERT INTO "sales"."orders" ("order_id", "day", "status", "updated_at")
SELECT sluice_stage_86a0e5de74273b16."order_id", sluice_stage_86a0e5de74273b16."day", sluice_stage_86a0e5de74273b16."status", sluice_stage_86a0e5de74273b16."updated_at"
FROM sluice_stage_86a0e5de74273b16;

DROP TABLE sluice_stage_86a0e5de74273b16;

COMMIT;
