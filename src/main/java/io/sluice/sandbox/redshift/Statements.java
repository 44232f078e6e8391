package io.sluice.sandbox.redshift;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.sandbox.copy.CopyCommand;
import io.sluice.sandbox.sql.Context;
import io.sluice.sandbox.sql.Lexer;
import io.sluice.sandbox.sql.Plan;
import io.sluice.sandbox.sql.Translator;
import java.net.Socket;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Translates and runs one session's statements. */
final class Statements {
  private static final int COLUMN_DESCRIPTION_BYTES = 18;

  private final Cluster cluster;
  private final Socket client;
  private final Handshake.Login login;
  private final Backend backend;
  private final Transaction transaction;
  private Context context;

  Statements(
      Cluster cluster,
      Socket client,
      Handshake.Login login,
      Backend backend,
      Transaction transaction) {
    this.cluster = cluster;
    this.client = client;
    this.login = login;
    this.backend = backend;
    this.transaction = transaction;
    context =
        new Context(
            cluster.names(), cluster.serverless(), login.application().equals("psql"), -1, 0);
  }

  /** Runs each statement in the request, or answers that it has none. */
  void run(Request request, Consumer<Message> replies) {
    List<String> statements = Lexer.statements(request.sql());
    if (statements.isEmpty()) {
      replies.accept(Message.empty('n'));
      replies.accept(Message.empty('I'));
    }
    for (String sent : statements) {
      boolean succeeded = false;
      try {
        for (String statement :
            Lexer.statements(cluster.interceptor().beforeStatement(client, sent))) {
          runOne(request.withSql(statement), replies);
        }
        succeeded = true;
      } finally {
        cluster.interceptor().afterStatement(client, sent, succeeded);
      }
    }
  }

  void describe(Request request, Consumer<Message> replies) {
    List<String> statements = Lexer.statements(request.sql());
    Plan plan = statements.isEmpty() ? null : Translator.translate(statements.getFirst(), context);
    if (plan instanceof Plan.Sql sql) {
      transaction.within(
          Plan.Scope.NO_TABLE,
          () ->
              backend.describe(
                  request.withSql(sql.text()),
                  reply -> replies.accept(withLongNames(reply, false))));
    } else {
      replies.accept(new Message('t', request.types().array()));
      replies.accept(Message.empty('n'));
    }
  }

  private void runOne(Request request, Consumer<Message> replies) {
    Plan plan = Translator.translate(request.sql(), context);
    if (plan instanceof Plan.Sql sql) {
      transaction.within(
          sql.scope(),
          () -> {
            sql.preparations().forEach(backend::run);
            backend.run(
                request.withSql(sql.text()),
                reply -> replies.accept(withLongNames(reply, sql.readsCatalog())));
          });
      return;
    }
    replies.accept(Message.empty('n'));
    if (plan instanceof Plan.Copy copy) {
      transaction.within(
          Plan.Scope.TRANSACTION, () -> copy(CopyCommand.read(copy.rest()), replies));
    } else {
      replies.accept(Message.completion(transaction.cross((Plan.Boundary) plan)));
    }
  }

  private void copy(CopyCommand command, Consumer<Message> replies) {
    CopyRun run = new CopyRun(cluster, login, backend, command);
    context = context.afterCopy(run.id(), 0);
    long rows = run.load();
    context = context.afterCopy(run.id(), rows);
    // Redshift gives the count in a notice, not in the tag.
    replies.accept(
        Message.info(
            "Load into table '"
                + command.tableName()
                + "' completed, "
                + rows
                + " record(s) loaded successfully."));
    replies.accept(Message.completion("COPY"));
  }

  private Message withLongNames(Message reply, boolean inRows) {
    if (reply.type() == 'T') {
      int columns = reply.int16();
      Message.Builder description = Message.of('T').int16(columns);
      for (int i = 0; i < columns; i++) {
        description
            .text(cluster.names().restore(reply.text()))
            .bytes(reply.bytes(COLUMN_DESCRIPTION_BYTES));
      }
      return description.build();
    }
    if (reply.type() != 'D' || !inRows) {
      return reply;
    }
    List<@Nullable String> values = reply.row(ISO_8859_1);
    Message.Builder row = Message.of('D').int16(values.size());
    for (String value : values) {
      byte[] bytes = value == null ? new byte[0] : restore(value.getBytes(ISO_8859_1));
      row.int32(value == null ? -1 : bytes.length).bytes(bytes);
    }
    return row.build();
  }

  /** A value with no alias in it is left alone, as it may be binary. */
  private byte[] restore(byte[] value) {
    String text = new String(value, UTF_8);
    String restored = cluster.names().restore(text);
    return restored.equals(text) ? value : restored.getBytes(UTF_8);
  }
}
