package io.sluice.sandbox.redshift;

import io.sluice.sandbox.sql.SqlError;
import java.io.UncheckedIOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Answers one client's simple and extended protocol. Prepared statements are kept here as text and
 * translated each time they run, so none goes stale.
 */
final class Session {
  private static final class Portal {
    final Request request;

    /** The replies that a limit on rows has held back. */
    final Deque<Message> held = new ArrayDeque<>();

    Portal(Request request) {
      this.request = request;
    }
  }

  private final Map<String, Request> prepared = new HashMap<>();
  private final Map<String, Portal> portals = new HashMap<>();
  private final Wire client;
  private final Statements statements;
  private final Transaction transaction;
  private @Nullable Message readAhead;
  private boolean skippingToSync;

  Session(Wire client, Statements statements, Transaction transaction) {
    this.client = client;
    this.statements = statements;
    this.transaction = transaction;
  }

  void serve() {
    for (Message message = next(); message.type() != 'X'; message = next()) {
      boolean last = message.type() == 'Q' || message.type() == 'S';
      try {
        if (!skippingToSync) {
          answer(message);
        }
        if (last) {
          transaction.commitIfImplicit();
        }
      } catch (SqlError error) {
        transaction.fail();
        client.send(Message.error(error));
        skippingToSync = true;
      }
      if (last) {
        ready();
      }
    }
  }

  private void answer(Message message) {
    switch (message.type()) {
      case 'Q' -> statements.run(Request.simple(message.text()), reply -> sendUnless("n", reply));
      case 'P' -> parse(message);
      case 'B' -> bind(message);
      case 'D' -> describe(message);
      case 'E' -> execute(message, false);
      case 'C' -> {
        (message.letter() == 'S' ? prepared : portals).remove(message.text());
        client.send(Message.empty('3'));
      }
      case 'H' -> flush();
      case 'S' -> {}
      default ->
          throw new UncheckedIOException(
              new ProtocolException("a message of type " + message.type()));
    }
  }

  private void parse(Message message) {
    String name = message.text();
    Request request = Request.simple(message.text());
    prepared.put(
        name, new Request(request.sql(), ByteBuffer.wrap(message.rest()), request.values()));
    client.send(Message.empty('1'));
  }

  private void bind(Message message) {
    String portal = message.text();
    portals.put(portal, new Portal(find(prepared, message.text()).bind(message.rest())));
    client.send(Message.empty('2'));
  }

  private void describe(Message message) {
    boolean statement = message.letter() == 'S';
    String name = message.text();
    if (statement) {
      statements.describe(find(prepared, name), client::send);
      return;
    }
    // Drivers execute a portal right after describing it, and one run answers both.
    Message following = next();
    if (following.type() == 'E' && new Message('E', following.body()).text().equals(name)) {
      execute(following, true);
    } else {
      readAhead = following;
      statements.describe(find(portals, name).request, reply -> sendUnless("t", reply));
    }
  }

  private void execute(Message message, boolean described) {
    Portal portal = find(portals, message.text());
    int maxRows = message.int32();
    String unasked = described ? "" : "Tn";
    if (portal.held.isEmpty()) {
      statements.run(
          portal.request, maxRows == 0 ? reply -> sendUnless(unasked, reply) : portal.held::add);
    }
    for (int rows = 0; !portal.held.isEmpty(); ) {
      if (portal.held.element().type() == 'D' && ++rows > maxRows && maxRows > 0) {
        client.send(Message.empty('s'));
        return;
      }
      sendUnless(unasked, portal.held.remove());
    }
  }

  private void flush() {
    try {
      client.flush();
    } catch (UncheckedIOException expected) {
      // The client has gone, but a Sync that it sent before must still commit, as in Redshift.
    }
  }

  private void ready() {
    skippingToSync = false;
    if (transaction.status() != 'T') {
      portals.clear();
    }
    client.sendNow(new Message('Z', new byte[] {transaction.status()}));
  }

  private void sendUnless(String types, Message reply) {
    if (types.indexOf(reply.type()) < 0) {
      client.send(reply);
    }
  }

  private Message next() {
    Message message = readAhead == null ? client.read() : readAhead;
    readAhead = null;
    return message;
  }

  private static <T> T find(Map<String, T> known, String name) {
    T found = known.get(name);
    if (found == null) {
      throw new SqlError("26000", "prepared statement or portal \"" + name + "\" does not exist");
    }
    return found;
  }
}
