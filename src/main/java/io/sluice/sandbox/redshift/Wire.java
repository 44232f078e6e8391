package io.sluice.sandbox.redshift;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ProtocolException;
import java.net.Socket;

/** A socket that carries messages. A broken one throws UncheckedIOException. */
final class Wire implements Closeable {
  private static final int MAX_STARTUP_BYTES = 10_000;
  private static final int MAX_BYTES = 128 << 20;

  private final Socket socket;
  private final DataInputStream in;
  private final DataOutputStream out;

  Wire(Socket socket) throws IOException {
    this.socket = socket;
    socket.setTcpNoDelay(true);
    in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
  }

  Message readStartup() throws IOException {
    return readBody(Message.STARTUP, MAX_STARTUP_BYTES);
  }

  Message read() {
    try {
      return readBody((char) in.readUnsignedByte(), MAX_BYTES);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  boolean hasInput() {
    try {
      return in.available() > 0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void send(Message message) {
    try {
      if (message.type() != Message.STARTUP) {
        out.writeByte(message.type());
      }
      out.writeInt(message.body().length + Integer.BYTES);
      out.write(message.body());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void sendNow(Message message) {
    send(message);
    flush();
  }

  void flush() {
    try {
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void declineEncryption() throws IOException {
    out.writeByte('N');
    out.flush();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }

  private Message readBody(char type, int maxBytes) throws IOException {
    int length = in.readInt() - Integer.BYTES;
    if (length < 0 || length > maxBytes) {
      throw new ProtocolException("a message of " + length + " bytes");
    }
    byte[] body = new byte[length];
    in.readFully(body);
    return new Message(type, body);
  }
}
