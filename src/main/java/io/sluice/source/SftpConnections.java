package io.sluice.source;

import com.jcraft.jsch.ChannelSftp;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Session;
import com.jcraft.jsch.SftpException;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.LinkedBlockingDeque;
import org.apache.commons.io.input.ProxyInputStream;

/** Lends connections to one server, so that a slow download never holds up a rename. */
final class SftpConnections implements AutoCloseable {
  private static final int MAX_IDLE = 4;

  record Connection(Session session, ChannelSftp channel) {}

  interface Call<T> {
    T on(ChannelSftp channel) throws SftpException;
  }

  private final SftpLogin login;
  private final BlockingDeque<Connection> idle = new LinkedBlockingDeque<>(MAX_IDLE);
  private volatile boolean closed;

  SftpConnections(SftpLogin login) {
    this.login = login;
  }

  /** Whether the connection failed, as opposed to the server saying no. */
  static boolean isLost(SftpException e) {
    return e.getCause() != null
        || e.id == ChannelSftp.SSH_FX_NO_CONNECTION
        || e.id == ChannelSftp.SSH_FX_CONNECTION_LOST
        // What the client says of a reply that makes no sense.
        || (e.id == ChannelSftp.SSH_FX_FAILURE && "".equals(e.getMessage()));
  }

  <T> T call(Call<T> call) throws SftpException, JSchException {
    Connection connection = borrow();
    boolean sound = false;
    try {
      T result = call.on(connection.channel());
      sound = true;
      return result;
    } catch (SftpException e) {
      sound = !isLost(e);
      throw e;
    } finally {
      giveBack(connection, sound);
    }
  }

  /** A stream that keeps its connection until it is closed. */
  InputStream stream(Call<InputStream> opener) throws SftpException, JSchException {
    Connection connection = borrow();
    InputStream in;
    try {
      in = opener.on(connection.channel());
    } catch (SftpException e) {
      giveBack(connection, !isLost(e));
      throw e;
    }
    return new ProxyInputStream(in) {
      private boolean ended;
      private boolean returned;

      @Override
      protected void afterRead(int count) {
        ended |= count < 0;
      }

      @Override
      public void close() {
        if (!returned) {
          returned = true;
          // Short of the end, replies to reads ahead are still on their way.
          giveBack(connection, ended || drained(in));
        }
      }
    };
  }

  private static boolean drained(InputStream in) {
    try {
      in.close();
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private Connection borrow() throws JSchException {
    for (Connection kept = idle.poll(); kept != null; kept = idle.poll()) {
      if (kept.session().isConnected() && kept.channel().isConnected()) {
        return kept;
      }
      kept.session().disconnect();
    }
    Session session = login.connect();
    try {
      ChannelSftp channel = (ChannelSftp) session.openChannel("sftp");
      channel.setBulkRequests(64);
      channel.connect(login.timeoutMillis());
      return new Connection(session, channel);
    } catch (JSchException e) {
      session.disconnect();
      throw e;
    }
  }

  private void giveBack(Connection connection, boolean sound) {
    if (!sound || closed || !idle.offerFirst(connection)) {
      connection.session().disconnect();
    }
    if (!sound) {
      // Whatever cut this one has probably cut the others too.
      dropIdle();
    }
  }

  private void dropIdle() {
    for (Connection kept = idle.poll(); kept != null; kept = idle.poll()) {
      kept.session().disconnect();
    }
  }

  @Override
  public void close() {
    closed = true;
    dropIdle();
  }
}
