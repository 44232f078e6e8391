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
    SELECT sluice_order, "updated_at" AS sluice_own, MAX("updated_at") OVER (PARTITION BY "order_id" ORDER BY sluice_order ROWS UNBOUNDED PRECEDING) AS sluice_newest
    FROM stage_86a0e5de) AS ranked
  WHERE (sluice_own < sluice_newest OR (sluice_own IS NULL AND sluice_newest IS NOT NULL)));

DELETE FROM stage_86a0e5de USING "sales"."orders"
WHERE "orders"."order_id" = stage_86a0e5de."order_id"
  AND (stage_86a0e5de."updated_at" < "orders"."updated_at" OR (stage_86a0e5de."updated_at" IS NULL AND "orders"."updated_at" IS NOT NULL));

DELETE FROM stage_86a0e5de WHERE sluice_order IN (
  SELECT sluice_order FROM (
    SELECT sluice_order, ROW_NUMBER() OVER (PARTITION BY "order_id", sluice_delete ORDER BY "updated_at" DESC NULLS LAST, sluice_order DESC) AS sluice_rank
    FROM stage_86a0e5de) AS ranked
  WHERE sluice_rank > 1);

DELETE FROM stage_86a0e5de WHERE sluice_order IN (
  SELECT sluice_order FROM (
    SELECT sluice_order, sluice_delete, ROW_NUMBER() OVER (PARTITION BY "order_id" ORDER BY "updated_at" DESC NULLS LAST, sluice_order DESC) AS sluice_rank
    FROM stage_86a0e5de) AS ranked
  WHERE sluice_delete AND sluice_rank > 1);

DELETE FROM "sales"."orders" USING (SELECT * FROM stage_86a0e5de WHERE NOT sluice_delete) AS stage_86a0e5de
WHERE "orders"."order_id" = stage_86a0e5de."order_id";

SELECT COUNT(*) FROM (SELECT * FROM stage_86a0e5de WHERE NOT sluice_delete) AS stage_86a0e5de;

INSERT INTO "sales"."orders" ("order_id", "day", "status", "updated_at", "deleted")
SELECT stage_86a0e5de."order_id", stage_86a0e5de."day", stage_86a0e5de."status", stage_86a0e5de."updated_at", FALSE
FROM (SELECT * FROM stage_86a0e5de WHERE NOT sluice_delete) AS stage_86a0e5de;

MERGE INTO "sales"."orders" USING (SELECT * FROM stage_86a0e5de WHERE sluice_delete) AS stage_86a0e5de
ON "orders"."order_id" = stage_86a0e5de."order_id"
WHEN MATCHED THEN UPDATE SET "updated_at" = stage_86a0e5de."updated_at", "deleted" = TRUE
WHEN NOT MATCHED THEN INSERT ("order_id", "updated_at", "deleted")
  VALUES (stage_86a0e5de."order_id", stage_86a0e5de."updated_at", TRUE);

SELECT COUNT(*) FROM (SELECT * FROM stage_86a0e5de WHERE sluice_delete) AS stage_86a0e5de;

SELECT COUNT(DISTINCT stage_86a0e5de."sluice_order") FROM (SELECT * FROM stage_86a0e5de WHERE sluice_delete) AS stage_86a0e5de JOIN "sales"."orders"
ON "orders"."order_id" = stage_86a0e5de."order_id" AND "orders"."deleted";

DROP TABLE stage_86a0e5de;

COMMIT;
