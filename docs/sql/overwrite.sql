BEGIN;

SELECT COUNT(*) FROM "sales"."orders";

DELETE FROM "sales"."orders";

COPY "sales"."orders" ("order_id", "day", "status", "updated_at")
FROM 's3://bucket/sluice/orders/LOAD/manifest.json'
IAM_ROLE default
MANIFEST FORMAT AS CSV ZSTD NULL AS '';

SELECT pg_last_copy_count(); -- must be 1000

SELECT COUNT(*) FROM "sales"."orders";

COMMIT;
