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

DELETE FROM sluice_stage_86a0e5de74273b16 WHERE sluice_order IN (
  SELECT sluice_order FROM (
    SELECT sluice_order, "updated_at" AS sluice_own, MAX("updated_at") OVER (PARTITION BY "order_id" ORDER BY sluice_order ROWS UNBOUNDED PRECEDING) AS sluice_newest
    FROM sluice_stage_86a0e5de74273b16) AS ranked
  WHERE (sluice_own < sluice_newest OR (sluice_own IS NULL AND sluice_newest IS NOT NULL)));

DELETE FROM sluice_stage_86a0e5de74273b16 USING "sales"."orders"
WHERE "orders"."order_id" = sluice_stage_86a0e5de74273b16."order_id"
  AND (sluice_stage_86a0e5de74273b16."updated_at" < "orders"."updated_at" OR (sluice_stage_86a0e5de74273b16."updated_at" IS NULL AND "orders"."updated_at" IS NOT NULL));

DELETE FROM sluice_stage_86a0e5de74273b16 WHERE sluice_order IN (
  SELECT sluice_order FROM (
    SELECT sluice_order, ROW_NUMBER() OVER (PARTITION BY "order_id", sluice_delete ORDER BY "updated_at" DESC NULLS LAST, sluice_order DESC) AS sluice_rank
    FROM sluice_stage_86a0e5de74273b16) AS ranked
  WHERE sluice_rank > 1);

DELETE FROM sluice_stage_86a0e5de74273b16 WHERE sluice_order IN (
  SELECT sluice_order FROM (
    SELECT sluice_order, sluice_delete, ROW_NUMBER() OVER (PARTITION BY "order_id" ORDER BY "updated_at" DESC NULLS LAST, sluice_order DESC) AS sluice_rank
    FROM sluice_stage_86a0e5de74273b16) AS ranked
  WHERE sluice_delete AND sluice_rank > 1);

DELETE FROM "sales"."orders" USING (SELECT * FROM sluice_stage_86a0e5de74273b16 WHERE NOT sluice_delete) AS sluice_stage_86a0e5de74273b16
WHERE "orders"."order_id" = sluice_stage_86a0e5de74273b16."order_id";

SELECT COUNT(*) FROM (SELECT * FROM sluice_stage_86a0e5de74273b16 WHERE NOT sluice_delete) AS sluice_stage_86a0e5de74273b16;

INSERT INTO "sales"."orders" ("order_id", "day", "status", "updated_at", "deleted")
SELECT sluice_stage_86a0e5de74273b16."order_id", sluice_stage_86a0e5de74273b16."day", sluice_stage_86a0e5de74273b16."status", sluice_stage_86a0e5de74273b16."updated_at", FALSE
FROM (SELECT * FROM sluice_stage_86a0e5de74273b16 WHERE NOT sluice_delete) AS sluice_stage_86a0e5de74273b16;

MERGE INTO "sales"."orders" USING (SELECT * FROM sluice_stage_86a0e5de74273b16 WHERE sluice_delete) AS sluice_stage_86a0e5de74273b16
ON "orders"."order_id" = sluice_stage_86a0e5de74273b16."order_id"
WHEN MATCHED THEN UPDATE SET "updated_at" = sluice_stage_86a0e5de74273b16."updated_at", "deleted" = TRUE
WHEN NOT MATCHED THEN INSERT ("order_id", "updated_at", "deleted")
  VALUES (sluice_stage_86a0e5de74273b16."order_id", sluice_stage_86a0e5de74273b16."updated_at", TRUE);

SELECT COUNT(*) FROM (SELECT * FROM sluice_stage_86a0e5de74273b16 WHERE sluice_delete) AS sluice_stage_86a0e5de74273b16;

SELECT COUNT(DISTINCT sluice_stage_86a0e5de74273b16."sluice_order") FROM (SELECT * FROM sluice_stage_86a0e5de74273b16 WHERE sluice_delete) AS sluice_stage_86a0e5de74273b16 JOIN "sales"."orders"
ON "orders"."order_id" = sluice_stage_86a0e5de74273b16."order_id" AND "orders"."deleted";

DROP TABLE sluice_stage_86a0e5de74273b16;

COMMIT;
