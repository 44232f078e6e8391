package io.sluice.sandbox.redshift;

import io.sluice.sandbox.copy.ObjectStore;
import io.sluice.sandbox.sql.Names;
import io.sluice.sandbox.sql.SqlError;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Listens on loopback, and serves each client on a thread and a PostgreSQL connection of its own.
 */
public final class RedshiftServer implements Closeable {
  public static final String DATABASE = "dev";
  private static final Logger log = LoggerFactory.getLogger(RedshiftServer.class);

  /** How a warehouse is set up. Port 0 means any. */
  public record Setup(Path dir, int port, String user, boolean serverless, int slices) {}

  private final Set<Socket> clients = ConcurrentHashMap.newKeySet();
  private final ServerSocket listener;
  private final Postgres postgres;
  private final Cluster cluster;

  public RedshiftServer(Setup setup, String password, ObjectStore objects, Interceptor interceptor)
      throws IOException, SQLException, InterruptedException {
    postgres = new Postgres(setup.dir(), setup.user(), password);
    try {
      cluster =
          new Cluster(
              postgres.port(),
              setup.serverless(),
              new Names(setup.dir().resolve("long-names")),
              objects,
              new LoadLog(postgres.connect(), setup.slices()),
              interceptor);
      listener = new ServerSocket(setup.port(), 200, InetAddress.getLoopbackAddress());
    } catch (IOException | SQLException e) {
      postgres.close();
      throw e;
    }
    daemon("sandbox-warehouse", this::accept);
  }

  public int port() {
    return listener.getLocalPort();
  }

  @Override
  public void close() throws IOException {
    try (postgres) {
      listener.close();
      for (Socket client : clients) {
        client.close();
      }
    }
  }

  private void accept() {
    while (!listener.isClosed()) {
      try {
        Socket client = listener.accept();
        daemon("sandbox-session", () -> serve(client));
      } catch (IOException e) {
        log.trace("No connection accepted", e);
      }
    }
  }

  private void serve(Socket socket) {
    clients.add(socket);
    cluster.interceptor().connected(socket);
    try (socket;
        Wire server =
            new Wire(new Socket(InetAddress.getLoopbackAddress(), cluster.postgresPort()))) {
      Wire client = new Wire(socket);
      Handshake.relay(client, server)
          .ifPresent(
              login -> converse(socket, client, login, new Backend(server, cluster.names())));
    } catch (IOException | UncheckedIOException e) {
      log.trace("A session ended", e);
    } catch (RuntimeException e) {
      log.warn("A session failed", e);
    } finally {
      clients.remove(socket);
    }
  }

  private void converse(Socket socket, Wire client, Handshake.Login login, Backend backend) {
    Transaction transaction = new Transaction(backend);
    try {
      new Session(client, new Statements(cluster, socket, login, backend, transaction), transaction)
          .serve();
    } catch (UncheckedIOException ended) {
      if (ended.getCause() != null && ended.getCause().getCause() instanceof SqlError farewell) {
        client.sendNow(Message.error(farewell));
      }
      throw ended;
    }
  }

  private static void daemon(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    thread.start();
  }
}
