BEGIN;

SELECT COUNT(*) FROM "sales"."orders";

CREATE TEMP TABLE sluice_stage_86a0e5de74273b16 (
  "order_id" BIGINT,
  "day" DATE,
  "status" VARCHAR(32),
  "updated_at" TIMESTAMP
);

COPY sluice_stage_86a0e5de74273b16 ("order_id", "day", "status", "updated_at")
FROM 's3://bucket/sluice/orders/LOAD/manifest.json'
IAM_ROLE default
MANIFEST FORMAT AS CSV ZSTD NULL AS '' COMPUPDATE OFF STATUPDATE OFF;

SELECT pg_last_copy_count(); -- must be 1000

SELECT COUNT(*) FROM sluice_stage_86a0e5de74273b16;

TRUNCATE "sales"."orders";

INSERT INTO "sales"."orders" ("order_id", "day", "status", "updated_at")
SELECT "order_id", "day", "status", "updated_at" FROM sluice_stage_86a0e5de74273b16;

DROP TABLE sluice_stage_86a0e5de74273b16;

COMMIT;
