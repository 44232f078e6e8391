package io.sluice.sandbox.redshift;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.sluice.sandbox.sql.Names;
import io.sluice.sandbox.sql.SqlError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** One session's connection to PostgreSQL, which runs one statement at a time. */
final class Backend {
  private static final Pattern NULL_COLUMN =
      Pattern.compile("^null value in column \"(.*)\" of relation .*", Pattern.DOTALL);

  /** Acknowledgements of the adapter's own steps, which the client did not ask for. */
  private static final String UNSEEN = "12G";

  private final Wire wire;
  private final Names names;

  Backend(Wire wire, Names names) {
    this.wire = wire;
    this.names = names;
  }

  void run(String sql) {
    run(Request.simple(sql), unseen -> {});
  }

  /** Passes on a description of the rows (or NoData), the rows, and the completion. */
  void run(Request request, Consumer<Message> replies) {
    parse(request);
    wire.send(Message.of('B').text("").text("").bytes(request.values().array()).build());
    wire.send(Message.of('D').text("P").build());
    wire.send(Message.of('E').text("").int32(0).build());
    wire.sendNow(Message.empty('S'));
    drain(replies);
  }

  /** Passes on descriptions of the parameters and the rows. */
  void describe(Request request, Consumer<Message> replies) {
    parse(request);
    wire.send(Message.of('D').text("S").build());
    wire.sendNow(Message.empty('S'));
    drain(replies);
  }

  /** The rows of a query that gives no NULL. */
  List<List<String>> query(String sql) {
    List<List<String>> rows = new ArrayList<>();
    run(
        Request.simple(sql),
        reply -> {
          if (reply.type() == 'D') {
            rows.add(
                reply.row(UTF_8).stream()
                    .map(value -> names.restore(requireNonNull(value)))
                    .toList());
          }
        });
    return rows;
  }

  /** Runs a COPY FROM STDIN on the blocks of data that the source gives. */
  void copy(String sql, Consumer<Consumer<byte[]>> source) {
    wire.sendNow(Message.of('Q').text(sql).build());
    Message first = wire.read();
    if (first.type() == 'E') {
      drain(first, unseen -> {});
    }
    try {
      source.accept(this::sendData);
    } catch (UncheckedIOException broken) {
      throw broken;
    } catch (RuntimeException e) {
      abandonCopy();
      throw e;
    }
    wire.sendNow(Message.empty('c'));
    drain(unseen -> {});
  }

  private void sendData(byte[] block) {
    // During a COPY, PostgreSQL speaks only to report an error, such as a cancellation.
    if (wire.hasInput()) {
      throw translate(wire.read());
    }
    wire.send(new Message('d', block));
  }

  private void abandonCopy() {
    wire.sendNow(Message.of('f').text("abandoned").build());
    Message reply = wire.read();
    while (reply.type() != 'Z') {
      reply = wire.read();
    }
  }

  private void parse(Request request) {
    wire.send(Message.of('P').text("").text(request.sql()).bytes(request.types().array()).build());
  }

  private void drain(Consumer<Message> replies) {
    drain(wire.read(), replies);
  }

  private void drain(Message first, Consumer<Message> replies) {
    SqlError error = null;
    for (Message reply = first; reply.type() != 'Z'; reply = wire.read()) {
      if (reply.type() == 'E') {
        error = translate(reply);
      } else if (UNSEEN.indexOf(reply.type()) < 0) {
        replies.accept(reply);
      }
    }
    if (error != null) {
      throw error;
    }
  }

  private SqlError translate(Message error) {
    Map<Character, String> fields = error.fields();
    String state = fields.getOrDefault('C', "XX000");
    String message = names.restore(fields.getOrDefault('M', ""));
    String detail = names.restore(fields.getOrDefault('D', ""));
    if ("FATAL".equals(fields.get('V'))) {
      throw new UncheckedIOException(new IOException(new SqlError(state, message)));
    }
    return switch (state) {
      case "40001" -> SqlError.conflict();
      case "23502" ->
          SqlError.internal(
              NULL_COLUMN
                  .matcher(message)
                  .replaceFirst("Cannot insert a NULL value into column $1"),
              "");
      case "23514" ->
          SqlError.internal(
              message.contains("domain varbyte_")
                  ? "Value too long for VARBYTE"
                  : "Only ASCII characters are allowed in fixed length strings",
              "");
      default ->
          message.startsWith("MERGE command cannot affect row a second time")
              ? SqlError.internal("Found multiple matches to update the same tuple.", "")
              : new SqlError(state, message, detail);
    };
  }
}
