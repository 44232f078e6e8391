-- What version 1 leaves in a warehouse. Every later release must work with it: add, never edit.
CREATE SCHEMA "version_1";

CREATE TABLE "version_1"."ledger" (
  format_version SMALLINT NOT NULL,
  delivery_id VARCHAR(64) NOT NULL,
  attempt INTEGER NOT NULL,
  outcome VARCHAR(16) NOT NULL,
  feed VARCHAR(128) NOT NULL,
  target VARCHAR(255) NOT NULL,
  source VARCHAR(8192) NOT NULL,
  name VARCHAR(8192) NOT NULL,
  sha256 VARCHAR(64) NOT NULL,
  bytes BIGINT NOT NULL,
  rows_read BIGINT,
  rows_loaded BIGINT,
  rows_rejected BIGINT,
  load_id VARCHAR(64) NOT NULL,
  batch_position INTEGER NOT NULL,
  started_at TIMESTAMP NOT NULL,
  finished_at TIMESTAMP NOT NULL,
  reason VARCHAR(4096) NOT NULL
) DISTSTYLE EVEN SORTKEY (finished_at);

INSERT INTO "version_1"."ledger" VALUES
(1, '20240301-080000-000001-9f3a61c2', 1, 'loaded', 'orders', 'version_1.orders', '/inbox/', 'a.csv',
 '707c1937bc1a067fbdda93e65c4c6c0ca7eccb7443f25cd56367b3cfa35104c0', 7, 1, 1, 0, '20240301t080005-0123456789ab', 0,
 '2024-03-01 08:00:05.000000', '2024-03-01 08:00:06.123456', ''),
(1, '20240301-080000-000002-9f3a61c2', 1, 'dead', 'orders', 'version_1.orders', '/inbox/', 'b.csv',
 '', 9, 2, 0, 2, '20240301t080005-0123456789ab', 1,
 '2024-03-01 08:00:05.000000', '2024-03-01 08:00:06.123456', 'b.csv, line 2: too many fields.'),
(1, '20240301-090000-000001-9f3a61c2', 1, 'skipped', 'orders', 'version_1.orders', '/inbox/', 'a.csv',
 '707c1937bc1a067fbdda93e65c4c6c0ca7eccb7443f25cd56367b3cfa35104c0', 7, 0, 0, 0, '20240301t090005-0123456789ab', 0,
 '2024-03-01 09:00:05.000000', '2024-03-01 09:00:06.000000', 'a.csv with the same content was loaded'),
(1, '20240301-080000-000002-9f3a61c2', 2, 'loaded', 'orders', 'version_1.orders', '/inbox/', 'b.csv',
 '', 9, NULL, NULL, NULL, '20240301t100005-0123456789ab', 0,
 '2024-03-01 10:00:05.000000', '2024-03-01 10:00:06.000000', '');

-- The gate of version_1.orders.
CREATE TABLE "version_1"."gate_24324cf907cb30cc8caec70e74fc49d4" (unused BOOLEAN);

CREATE TABLE "version_1"."orders" ("note" VARCHAR(4));
COMMENT ON TABLE "version_1"."orders" IS 'Created by Sluice';
INSERT INTO "version_1"."orders" VALUES ('a');
