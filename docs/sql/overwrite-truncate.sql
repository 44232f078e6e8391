BEGIN;

SELECT COUNT(*) FROM "sales"."orders";

CREATE TEMP TABLE stage_86a0e5de (
  "order_id" BIGINT,
  "day" DATE,
  "status" VARCHAR(32),
  "updated_at" TIMESTAMP
);

COPY stage_86a0e5de ("order_id", "day", "status", "updated_at")
FROM 's3://bucket/sluice/orders/LOAD/manifest.json'
IAM_ROLE default
MANIFEST FORMAT AS CSV ZSTD NULL AS '' COMPUPDATE OFF STATUPDATE OFF;

SELECT pg_last_copy_count(); -- must be 1000

SELECT COUNT(*) FROM stage_86a0e5de;

TRUNCATE "sales"."orders";

INSERT INTO "sales"."orders" ("order_id", "day", "status", "updated_at")
SELECT "order_id", "day", "status", "updated_at" FROM stage_86a0e5de;

DROP TABLE stage_86a0e5de;

COMMIT;
