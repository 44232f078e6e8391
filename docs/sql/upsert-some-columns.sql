BEGIN;

CREATE TEMP TABLE stage_86a0e5de (
  "order_id" BIGINT,
  "status" VARCHAR(32),
  sluice_order BIGINT,
  sluice_delete BOOLEAN
);

COPY stage_86a0e5de ("order_id", "status", "sluice_order", "sluice_delete")
FROM 's3://bucket/sluice/orders/LOAD/manifest.json'
IAM_ROLE default
MANIFEST FORMAT AS CSV ZSTD NULL AS '' COMPUPDATE OFF STATUPDATE OFF;

SELECT pg_last_copy_count(); -- must be 1000

DELETE FROM stage_86a0e5de WHERE sluice_order IN (
  SELECT sluice_order FROM (
    SELECT sluice_order, ROW_NUMBER() OVER (PARTITION BY "order_id" ORDER BY sluice_order DESC) AS sluice_rank
    FROM stage_86a0e5de) AS ranked
  WHERE sluice_rank > 1);

MERGE INTO "sales"."orders" USING stage_86a0e5de
ON "orders"."order_id" = stage_86a0e5de."order_id"
WHEN MATCHED THEN UPDATE SET "status" = stage_86a0e5de."status"
WHEN NOT MATCHED THEN INSERT ("order_id", "status")
  VALUES (stage_86a0e5de."order_id", stage_86a0e5de."status");

SELECT COUNT(*) FROM stage_86a0e5de;

SELECT COUNT(DISTINCT stage_86a0e5de."sluice_order") FROM stage_86a0e5de JOIN "sales"."orders"
ON "orders"."order_id" = stage_86a0e5de."order_id"
  AND ("orders"."status" = stage_86a0e5de."status" OR ("orders"."status" IS NULL AND stage_86a0e5de."status" IS NULL));

DROP TABLE stage_86a0e5de;

COMMIT;
