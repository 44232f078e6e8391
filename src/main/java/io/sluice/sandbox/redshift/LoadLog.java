package io.sluice.sandbox.redshift;

import io.sluice.sandbox.copy.BadData;
import io.sluice.sandbox.copy.ObjectStore;
import io.sluice.sandbox.copy.Rows;
import io.sluice.sandbox.copy.TargetColumn;
import io.sluice.sandbox.sql.Names;
import io.sluice.sandbox.sql.SqlError;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Writes what the load system tables show, outside the COPY's transaction so that it outlives a
 * rollback.
 */
final class LoadLog {
  record Load(int id, Handshake.Login login, CopyTarget target) {}

  record Scanned(ObjectStore.Stored object, long lines) {}

  private final Connection connection;
  private final int slices;
  private final AtomicInteger lastId;

  LoadLog(Connection connection, int slices) throws SQLException {
    this.connection = connection;
    this.slices = slices;
    try (Statement statement = connection.createStatement()) {
      statement.execute(
          "DELETE FROM pg_sandbox.slices; INSERT INTO pg_sandbox.slices SELECT generate_series(0, "
              + (slices - 1)
              + ")");
      try (ResultSet last =
          statement.executeQuery(
              "SELECT greatest((SELECT max(query) FROM pg_sandbox.loaded_files), (SELECT max(query) FROM pg_sandbox.load_errors), 0)")) {
        last.next();
        lastId = new AtomicInteger(last.getInt(1));
      }
    }
  }

  Load begin(Handshake.Login login, CopyTarget target) {
    return new Load(lastId.incrementAndGet(), login, target);
  }

  void scanned(Load load, List<Scanned> files) {
    for (int i = 0; i < files.size(); i++) {
      ObjectStore.Stored object = files.get(i).object();
      insert("loaded_files", load, object.url(), i % slices, object.bytes(), files.get(i).lines());
    }
  }

  void rejected(Load load, String url, Rows rows, BadData bad) {
    TargetColumn column =
        bad.column() < 0
            ? new TargetColumn("", "", 0, 0, false)
            : load.target().columns().get(bad.column());
    insert(
        "load_errors",
        load,
        url,
        load.login().pid(),
        load.target().id(),
        rows.line(),
        column.name(),
        column.type(),
        Integer.toString(column.length()),
        fit(rows.rawLine().replaceAll("\\P{ASCII}", "."), 1024),
        fit(bad.value(), 1024),
        bad.code(),
        fit(String.valueOf(bad.getMessage()), 100));
  }

  private synchronized void insert(String table, Load load, String url, Object... values) {
    String sql =
        "INSERT INTO pg_sandbox."
            + table
            + " VALUES (?, ?, DEFAULT, ?"
            + ", ?".repeat(values.length)
            + ")";
    try (PreparedStatement insert = connection.prepareStatement(sql)) {
      insert.setString(1, load.login().user());
      insert.setInt(2, load.id());
      insert.setString(3, fit(url, 256));
      for (int i = 0; i < values.length; i++) {
        insert.setObject(i + 4, values[i]);
      }
      insert.executeUpdate();
    } catch (SQLException e) {
      throw SqlError.internal(
          "The sandbox could not write its load log", String.valueOf(e.getMessage()));
    }
  }

  private static String fit(String text, int bytes) {
    return Names.cut(text.replace('\0', '.'), bytes);
  }
}
