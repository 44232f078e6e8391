package io.sluice.sandbox.redshift;

import java.nio.ByteBuffer;

/**
 * A client's statement, with the parts of its Parse and Bind messages that pass through unread.
 *
 * @param types the count and types of its parameters
 * @param values their formats and values, and the formats of the results
 */
record Request(String sql, ByteBuffer types, ByteBuffer values) {
  /** A statement with no parameters, whose results are text. */
  static Request simple(String sql) {
    return new Request(sql, ByteBuffer.allocate(2), ByteBuffer.allocate(6));
  }

  Request withSql(String other) {
    return new Request(other, types, values);
  }

  Request bind(byte[] bound) {
    return new Request(sql, types, ByteBuffer.wrap(bound));
  }
}
