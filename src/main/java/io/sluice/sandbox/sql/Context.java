package io.sluice.sandbox.sql;

/**
 * What a statement's translation depends on besides its text.
 *
 * @param psql whether the client is psql, whose backslash commands need all of PostgreSQL's SQL
 */
public record Context(
    Names names, boolean serverless, boolean psql, int lastCopyId, long lastCopyCount) {
  public Context afterCopy(int id, long count) {
    return new Context(names, serverless, psql, id, count);
  }
}
