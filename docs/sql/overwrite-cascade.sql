BEGIN;

SELECT COUNT(*) FROM "sales"."orders";

DROP TABLE "sales"."orders" CASCADE;

CREATE TABLE "sales"."orders" (
  "order_id" BIGINT NOT NULL,
  "day" DATE,
  "status" VARCHAR(32),
  "updated_at" TIMESTAMP
);

COMMENT ON TABLE "sales"."orders" IS 'Created by Sluice';

COPY "sales"."orders" ("order_id", "day", "status", "updated_at")
FROM 's3://bucket/sluice/orders/LOAD/manifest.json'
IAM_ROLE default
MANIFEST FORMAT AS CSV ZSTD NULL AS '';

SELECT pg_last_copy_count(); -- must be 1000

SELECT COUNT(*) FROM "sales"."orders";

COMMIT;
