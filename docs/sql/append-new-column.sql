ALTER TABLE "sales"."orders" ALTER COLUMN "status" TYPE VARCHAR(32);

ALTER TABLE "sales"."orders" ADD COLUMN "updated_at" TIMESTAMP;

BEGIN;

LOCK "sales"."orders";

COPY "sales"."orders" ("order_id", "day", "status", "updated_at")
FROM 's3://bucket/sluice/orders/LOAD/manifest.json'
IAM_ROLE default
MANIFEST FORMAT AS CSV ZSTD NULL AS '' COMPUPDATE OFF;

SELECT pg_last_copy_count(); -- must be 1000

UPDATE sales.loaded SET at = GETDATE();

COMMIT;
