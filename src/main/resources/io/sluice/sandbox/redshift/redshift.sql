-- Makes a new database look like Redshift. What Redshift has by a name that PostgreSQL lacks goes
-- into pg_catalog; the rest goes into pg_sandbox, where the adapter's translations point.
SET allow_system_table_mods = on;
CREATE SCHEMA pg_sandbox;
GRANT USAGE ON SCHEMA pg_sandbox TO PUBLIC;
GRANT CREATE ON SCHEMA public TO PUBLIC;

-- Types

CREATE DOMAIN pg_catalog.super AS text;
CREATE DOMAIN pg_catalog.varbyte AS bytea;

CREATE FUNCTION pg_sandbox.declare_varbyte(bytes int) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog AS $$
BEGIN
  EXECUTE format('CREATE DOMAIN pg_catalog.varbyte_%s AS bytea CHECK (length(VALUE) <= %1$s)', bytes);
EXCEPTION WHEN duplicate_object OR unique_violation THEN
  NULL;
END $$;

CREATE FUNCTION pg_sandbox.is_ascii(bpchar) RETURNS bool IMMUTABLE RETURN $1 !~ '[^\x01-\x7f]';

-- VARCHAR compares, sorts and hashes as CHAR does, so trailing spaces do not count.
DO $$
DECLARE
  op record;
  sides text[];
BEGIN
  FOR op IN VALUES ('lt', '<', '>', 'scalarlt'), ('le', '<=', '>=', 'scalarle'), ('eq', '=', '=', 'eq'),
                   ('ge', '>=', '<=', 'scalarge'), ('gt', '>', '<', 'scalargt'), ('ne', '<>', '<>', 'neq') LOOP
    FOREACH sides SLICE 1 IN ARRAY '{{varchar,varchar},{varchar,bpchar},{bpchar,varchar}}'::text[] LOOP
      EXECUTE format('CREATE FUNCTION pg_sandbox.%s(%s, %s) RETURNS bool IMMUTABLE STRICT PARALLEL SAFE
                      LANGUAGE internal AS ''bpchar%1$s''', op.column1, sides[1], sides[2]);
      EXECUTE format('CREATE OPERATOR pg_catalog.%s (FUNCTION = pg_sandbox.%s, LEFTARG = %s, RIGHTARG = %s,
                      COMMUTATOR = OPERATOR(pg_catalog.%s), RESTRICT = %ssel, JOIN = %6$sjoinsel %s)',
                     op.column2, op.column1, sides[1], sides[2], op.column3, op.column4,
                     CASE WHEN op.column1 = 'eq' AND sides[1] = sides[2] THEN ', HASHES, MERGES' END);
    END LOOP;
  END LOOP;
END $$;
CREATE FUNCTION pg_sandbox.compare(varchar, varchar) RETURNS int IMMUTABLE STRICT PARALLEL SAFE
LANGUAGE internal AS 'bpcharcmp';
CREATE FUNCTION pg_sandbox.hash(varchar) RETURNS int IMMUTABLE STRICT PARALLEL SAFE
LANGUAGE internal AS 'hashbpchar';
CREATE OPERATOR CLASS pg_sandbox.varchar_ops DEFAULT FOR TYPE varchar USING btree AS
  OPERATOR 1 <, OPERATOR 2 <=, OPERATOR 3 =, OPERATOR 4 >=, OPERATOR 5 >,
  FUNCTION 1 pg_sandbox.compare(varchar, varchar);
CREATE OPERATOR CLASS pg_sandbox.varchar_ops DEFAULT FOR TYPE varchar USING hash AS
  OPERATOR 1 =, FUNCTION 1 pg_sandbox.hash(varchar);

-- Functions

CREATE FUNCTION pg_catalog.getdate() RETURNS timestamp STABLE
RETURN date_trunc('second', statement_timestamp())::timestamp;

CREATE FUNCTION pg_sandbox.date_part_name(text) RETURNS text IMMUTABLE RETURN
  CASE WHEN $1 IN ('s', 'sec', 'secs') THEN 'second' WHEN $1 IN ('m', 'min', 'mins') THEN 'minute'
       WHEN $1 IN ('h', 'hr', 'hrs') THEN 'hour' WHEN $1 = 'd' THEN 'day' WHEN $1 = 'ms' THEN 'millisecond'
       ELSE rtrim($1, 's') END;
CREATE FUNCTION pg_catalog.dateadd(text, bigint, timestamp) RETURNS timestamp STABLE
RETURN $3 + ($2 || ' ' || pg_sandbox.date_part_name($1))::interval;
-- Counts the boundaries crossed, not the time that passed.
CREATE FUNCTION pg_catalog.datediff(text, timestamp, timestamp) RETURNS bigint STABLE BEGIN ATOMIC
  SELECT CASE part
    WHEN 'year' THEN extract(year FROM $3) - extract(year FROM $2)
    WHEN 'month' THEN 12 * (extract(year FROM $3) - extract(year FROM $2)) + extract(month FROM $3) - extract(month FROM $2)
    ELSE extract(epoch FROM date_trunc(part, $3) - date_trunc(part, $2)) / extract(epoch FROM ('1 ' || part)::interval) END
  FROM pg_sandbox.date_part_name($1) part;
END;

-- The database's encoding is SQL_ASCII, so that lengths are in bytes. These count characters.
CREATE FUNCTION pg_sandbox.len(text) RETURNS int STABLE RETURN length(convert_to($1, 'SQL_ASCII'), 'UTF8');
CREATE FUNCTION pg_sandbox.len(bytea) RETURNS int IMMUTABLE RETURN length($1);
CREATE FUNCTION pg_sandbox.length(text) RETURNS int STABLE RETURN pg_sandbox.len($1);
CREATE FUNCTION pg_sandbox.length(bytea) RETURNS int IMMUTABLE RETURN length($1);
CREATE FUNCTION pg_sandbox.char_length(text) RETURNS int STABLE RETURN pg_sandbox.len($1);
CREATE FUNCTION pg_sandbox.left(text, int) RETURNS text IMMUTABLE RETURN CASE
  WHEN pg_sandbox.is_ascii($1) THEN left($1, $2)
  ELSE array_to_string(ARRAY(SELECT (regexp_matches($1, '.[\x80-\xbf]*', 'g'))[1] LIMIT $2), '') END;

CREATE FUNCTION pg_catalog.to_hex(bytea) RETURNS text IMMUTABLE RETURN encode($1, 'hex');
CREATE FUNCTION pg_catalog.from_hex(text) RETURNS bytea IMMUTABLE RETURN decode($1, 'hex');
CREATE FUNCTION pg_catalog.json_parse(text) RETURNS super IMMUTABLE RETURN $1::json::text;
CREATE FUNCTION pg_sandbox.json_serialize(super) RETURNS varchar IMMUTABLE RETURN $1;
CREATE FUNCTION pg_sandbox.json_typeof(super) RETURNS varchar IMMUTABLE RETURN json_typeof($1::json);

CREATE FUNCTION pg_catalog.pg_last_copy_count(bigint) RETURNS bigint IMMUTABLE RETURN $1;
CREATE FUNCTION pg_catalog.pg_last_copy_id(int) RETURNS int IMMUTABLE RETURN $1;
CREATE FUNCTION pg_sandbox.pg_terminate_backend(int) RETURNS int RETURN pg_terminate_backend($1)::int;

-- The catalog

CREATE FUNCTION pg_sandbox.format_type(oid, int) RETURNS text STABLE
RETURN regexp_replace(format_type($1, $2), '^varbyte_(\d+)$', 'binary varying(\1)');

-- Redshift shows an identity as a default. Here adbin is the column's number, for pg_get_expr.
CREATE VIEW pg_sandbox.pg_attrdef AS
SELECT attrelid AS adrelid, attnum AS adnum, attnum AS adbin FROM pg_attribute
WHERE atthasdef OR attidentity <> '';

CREATE FUNCTION pg_catalog.pg_get_expr(smallint, oid, bool = false) RETURNS text STABLE STRICT RETURN coalesce(
  (SELECT pg_get_expr(adbin, 0) FROM pg_catalog.pg_attrdef WHERE adrelid = $2 AND adnum = $1),
  (SELECT format('%s(%s, %s, ''%s,%s''::text)', CASE attidentity WHEN 'a' THEN '"identity"' ELSE 'default_identity' END,
                 $2, $1 - 1, seqstart, seqincrement)
   FROM pg_attribute
   JOIN pg_depend ON refobjid = attrelid AND refobjsubid = attnum AND deptype = 'i'
   JOIN pg_sequence ON seqrelid = objid
   WHERE attrelid = $2 AND attnum = $1));

CREATE FUNCTION pg_sandbox.check_widening(tbl regclass, quoted text, bytes int) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
  col pg_attribute;
  reason text;
BEGIN
  SELECT * INTO col FROM pg_attribute WHERE attrelid = tbl AND attname = (parse_ident(quoted))[1];
  reason := CASE
    WHEN col.atttypid <> 'varchar'::regtype THEN 'only VARCHAR columns can be resized'
    WHEN col.atttypmod - 4 >= bytes THEN 'target column size should be greater than the current size'
    WHEN col.atthasdef THEN 'it has a default value'
    WHEN EXISTS (SELECT FROM pg_constraint WHERE conrelid = tbl AND col.attnum = ANY (conkey))
      THEN 'it is part of a key, or has an encoding that cannot be resized' END;
  IF reason IS NOT NULL THEN
    RAISE feature_not_supported USING MESSAGE = format('cannot alter column %s of relation %s: %s', quoted, tbl, reason);
  END IF;
END $$;

-- System tables. Each user sees their own rows, and a superuser all.

CREATE FUNCTION pg_sandbox.sees(owner name) RETURNS bool STABLE
RETURN owner = session_user OR current_setting('is_superuser')::bool;

CREATE TABLE pg_sandbox.slices (slice int);
CREATE TABLE pg_sandbox.loaded_files (
  owner name, query int, at timestamp DEFAULT (now() AT TIME ZONE 'UTC'), file text,
  slice int, bytes bigint, lines int);
CREATE TABLE pg_sandbox.load_errors (
  owner name, query int, at timestamp DEFAULT (now() AT TIME ZONE 'UTC'), file text,
  session int, tbl int, line bigint, colname text, type text, length text, raw_line text, value text,
  code int, reason text);

CREATE VIEW pg_catalog.stv_slices AS
SELECT 0 AS node, slice, slice AS localslice, 'D'::char(1) AS type FROM pg_sandbox.slices
UNION ALL SELECT 0, 6411, count(*)::int, 'C' FROM pg_sandbox.slices;

CREATE VIEW pg_catalog.stl_load_commits AS
SELECT usesysid::int AS userid, query, slice, file::char(256) AS name, file::char(256) AS filename,
  0 AS byte_offset, lines AS lines_scanned, 0 AS errors, at AS curtime, 1 AS status, 0 AS is_partial,
  0::bigint AS start_offset, 0::bigint AS copy_job_id
FROM pg_sandbox.loaded_files JOIN pg_user ON usename = owner WHERE pg_sandbox.sees(owner);

CREATE VIEW pg_catalog.stl_load_errors AS
SELECT usesysid::int AS userid, 0 AS slice, tbl, at AS starttime, session, query, file::char(256) AS filename,
  line AS line_number, colname::char(127), type::char(10), length::char(10) AS col_length, 0 AS position,
  raw_line::char(1024), value::char(1024) AS raw_field_value, code AS err_code, reason::char(100) AS err_reason,
  0 AS is_partial, 0::bigint AS start_offset
FROM pg_sandbox.load_errors JOIN pg_user ON usename = owner WHERE pg_sandbox.sees(owner);

-- A query has another id in the SYS views than in the STL tables.
CREATE VIEW pg_catalog.sys_load_detail AS
SELECT usesysid::int AS user_id, query + 1000000 AS query_id, file::char(256) AS file_name, bytes AS bytes_scanned,
  lines AS lines_scanned, at AS record_time, 1 AS splits_scanned, at AS start_time, at AS end_time
FROM pg_sandbox.loaded_files JOIN pg_user ON usename = owner WHERE pg_sandbox.sees(owner);

CREATE VIEW pg_catalog.sys_load_error_detail AS
SELECT usesysid::int AS user_id, query + 1000000::bigint AS query_id, session AS session_id,
  current_database()::char(64) AS database_name, tbl AS table_id, at AS start_time, file::char(256) AS file_name,
  line AS line_number, colname::char(127) AS column_name, type::char(10) AS column_type,
  length::char(10) AS column_length, 0 AS position, code AS error_code, reason::char(512) AS error_message
FROM pg_sandbox.load_errors JOIN pg_user ON usename = owner WHERE pg_sandbox.sees(owner);

CREATE VIEW pg_sandbox.sessions AS
SELECT pid, usename, usesysid, datname, state = 'active' AS running,
  (extract(epoch FROM coalesce(xact_start, query_start)) * 1000000)::bigint AS xid,
  xact_start AT TIME ZONE 'UTC' AS txn_start, query_start AT TIME ZONE 'UTC' AS start_time,
  state_change AT TIME ZONE 'UTC' AS changed
FROM pg_stat_activity WHERE backend_type = 'client backend' AND query_start IS NOT NULL
  AND usename <> 'postgres' AND pg_sandbox.sees(usename);

CREATE VIEW pg_catalog.svv_transactions AS
SELECT usename::text AS txn_owner, datname::text AS txn_db, xid, pid, txn_start, mode AS lock_mode,
  CASE locktype WHEN 'relation' THEN 'relation' ELSE 'transactionid' END AS lockable_object_type,
  relation::int, granted
FROM pg_sandbox.sessions JOIN pg_locks USING (pid) WHERE locktype IN ('relation', 'virtualxid');

CREATE VIEW pg_catalog.sys_query_history AS
SELECT usesysid::int AS user_id, pid AS session_id, xid AS transaction_id,
  (CASE WHEN running THEN 'running' ELSE 'success' END)::char(10) AS status, start_time,
  CASE WHEN NOT running THEN changed END AS end_time
FROM pg_sandbox.sessions;

GRANT SELECT ON pg_sandbox.pg_attrdef, stv_slices, stl_load_commits, stl_load_errors, sys_load_detail,
  sys_load_error_detail, svv_transactions, sys_query_history TO PUBLIC;

-- Keys stay in the catalog, but PostgreSQL neither keeps nor checks an index that is not live.
CREATE FUNCTION pg_sandbox.stop_enforcing_keys() RETURNS event_trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog AS $$
BEGIN
  WITH keyed AS (
    UPDATE pg_index SET indislive = false, indisready = false, indisvalid = false
    WHERE indislive AND indrelid IN (SELECT objid FROM pg_event_trigger_ddl_commands())
    RETURNING indrelid)
  -- Touching the table's row makes every session forget its indexes.
  UPDATE pg_class SET relhasindex = relhasindex WHERE oid IN (SELECT indrelid FROM keyed);
END $$;
CREATE EVENT TRIGGER stop_enforcing_keys ON ddl_command_end WHEN TAG IN ('CREATE TABLE', 'ALTER TABLE')
EXECUTE FUNCTION pg_sandbox.stop_enforcing_keys();
