package io.sluice.sandbox.redshift;

import static java.util.stream.Collectors.joining;

import io.sluice.sandbox.copy.BadData;
import io.sluice.sandbox.copy.CopyCommand;
import io.sluice.sandbox.copy.ObjectStore;
import io.sluice.sandbox.copy.RowWriter;
import io.sluice.sandbox.copy.Rows;
import io.sluice.sandbox.sql.SqlError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One COPY: streams the objects' rows into PostgreSQL within the session's transaction. */
final class CopyRun {
  private final Cluster cluster;
  private final Backend backend;
  private final CopyCommand command;
  private final CopyTarget target;
  private final List<ObjectStore.Stored> objects;
  private final LoadLog.Load load;
  private final RowWriter writer;
  private final List<LoadLog.Scanned> scanned = new ArrayList<>();
  private long loaded;

  /** Makes the checks that come before a COPY has an id. */
  CopyRun(Cluster cluster, Handshake.Login login, Backend backend, CopyCommand command) {
    this.cluster = cluster;
    this.backend = backend;
    this.command = command;
    target = CopyTarget.find(command, backend, cluster.names());
    objects = cluster.objects().find(command);
    writer = new RowWriter(target.columns(), command);
    load = cluster.log().begin(login, target);
  }

  int id() {
    return load.id();
  }

  /** Returns the number of rows loaded. */
  long load() {
    String columns =
        target.columns().stream()
            .map(column -> cluster.names().quoted(column.name()))
            .collect(joining(", "));
    backend.copy("COPY " + target.table() + " (" + columns + ") FROM STDIN", this::send);
    cluster.log().scanned(load, scanned);
    return loaded;
  }

  private void send(Consumer<byte[]> out) {
    for (ObjectStore.Stored object : objects) {
      if (cluster.interceptor().reads(object.url())) {
        try (Rows rows = Rows.open(object.file(), command, target.columns())) {
          send(object, rows, out);
        } catch (IOException e) {
          throw SqlError.internal(
              "Failed to read or decompress S3 object " + object.url(),
              "code: 9001\ncontext: " + e.getMessage());
        }
      }
    }
    out.accept(writer.take());
  }

  private void send(ObjectStore.Stored object, Rows rows, Consumer<byte[]> out) throws IOException {
    @Nullable String[] values = new String[target.columns().size()];
    try {
      while (rows.next(values)) {
        cluster.interceptor().beforeRow(object.url(), rows.line());
        writer.write(values);
        loaded++;
        if (writer.isFull()) {
          out.accept(writer.take());
        }
      }
      scanned.add(new LoadLog.Scanned(object, rows.line()));
    } catch (BadData bad) {
      cluster.log().rejected(load, object.url(), rows, bad);
      if (command.has("PARQUET")) {
        throw SqlError.scan(15007, bad.getMessage() + " in " + object.url());
      }
      String log = cluster.serverless() ? "sys_load_error_detail" : "stl_load_errors";
      throw SqlError.internal(
          "Load into table '"
              + command.tableName()
              + "' failed.  Check '"
              + log
              + "' system table for details.",
          "");
    }
  }
}
