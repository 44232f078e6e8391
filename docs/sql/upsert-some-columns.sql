BEGIN;

CREATE TEMP TABLE sluice_stage_86a0e5de74273b16 (
  "order_id" BIGINT,
  "status" VARCHAR(32),
  sluice_order BIGINT,
  sluice_delete BOOLEAN
);

COPY sluice_stage_86a0e5de74273b16 ("order_id", "status", "sluice_order", "sluice_delete")
FROM 's3://bucket/sluice/orders/LOAD/manifest.json'
IAM_ROLE default
MANIFEST FORMAT AS CSV ZSTD NULL AS '' COMPUPDATE OFF STATUPDATE OFF;

SELECT pg_last_copy_count(); -- must be 1000

DELETE FROM sluice_stage_86a0e5de74273b16 WHERE sluice_order IN (
  SELECT sluice_order FROM (
    SELECT sluice_order, ROW_NUMBER() OVER (PARTITION BY "order_id" ORDER BY sluice_order DESC) AS sluice_rank
    FROM sluice_stage_86a0e5de74273b16) AS ranked
  WHERE sluice_rank > 1);

MERGE INTO "sales"."orders" USING sluice_stage_86a0e5de74273b16
ON "orders"."order_id" = sluice_stage_86a0e5de74273b16."order_id"
WHEN MATCHED THEN UPDATE SET "status" = sluice_stage_86a0e5de74273b16."status"
WHEN NOT MATCHED THEN INSERT ("order_id", "status")
  VALUES (sluice_stage_86a0e5de74273b16."order_id", sluice_stage_86a0e5de74273b16."status");

SELECT COUNT(*) FROM sluice_stage_86a0e5de74273b16;

SELECT COUNT(DISTINCT sluice_stage_86a0e5de74273b16."sluice_order") FROM sluice_stage_86a0e5de74273b16 JOIN "sales"."orders"
ON "orders"."order_id" = sluice_stage_86a0e5de74273b16."order_id"
  AND ("orders"."status" = sluice_stage_86a0e5de74273b16."status" OR ("orders"."status" IS NULL AND sluice_stage_86a0e5de74273b16."status" IS NULL));

DROP TABLE sluice_stage_86a0e5de74273b16;

COMMIT;
