package io.sluice.sandbox.redshift;

import java.net.Socket;

/** Sees sessions and statements pass, and does nothing. Tests extend it to inject faults. */
public class Interceptor {
  public void connected(Socket client) {}

  /** Returns the statement to run. It may wait, or throw SqlError. */
  public String beforeStatement(Socket client, String sql) {
    return sql;
  }

  /** Follows each statement, before the client hears how it went. */
  public void afterStatement(Socket client, String sql, boolean succeeded) {}

  /** Whether a COPY reads this object. */
  public boolean reads(String url) {
    return true;
  }

  /** Precedes each row of a COPY. It may wait, or throw BadData. */
  public void beforeRow(String url, long line) {}
}
