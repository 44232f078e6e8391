package io.sluice.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;

/** A TCP proxy on loopback that can stop passing bytes on without closing anything. */
final class Relay implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private final CountDownLatch resumed = new CountDownLatch(1);
  private final AtomicBoolean stalled = new AtomicBoolean();

  /**
   * Holds back the first request that contains the text, and all that follows on its connection.
   */
  Relay(int target, String text) throws IOException {
    inBackground(() -> {
      while (!listener.isClosed()) {
        Socket client = listener.accept();
        Socket server = new Socket(listener.getInetAddress(), target);
        sockets.addAll(List.of(client, server));
        inBackground(() -> pass(client, server, text));
        inBackground(() -> {
          try (client) {
            server.getInputStream().transferTo(client.getOutputStream());
          }
        });
      }
    });
  }

  int port() {
    return listener.getLocalPort();
  }

  boolean stalled() {
    return stalled.get();
  }

  void resume() {
    resumed.countDown();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdownNow();
    for (Socket socket : sockets) {
      socket.close();
    }
  }

  private void pass(Socket client, Socket server, String text)
      throws IOException, InterruptedException {
    try (server) {
      byte[] buffer = new byte[1 << 16];
      InputStream in = client.getInputStream();
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        if (new String(buffer, 0, count, ISO_8859_1).contains(text) && !stalled.getAndSet(true)) {
          resumed.await();
        }
        server.getOutputStream().write(buffer, 0, count);
      }
    }
  }

  private void inBackground(Unchecked.Step work) {
    threads.execute(() -> {
      try {
        work.run();
      } catch (Exception expected) {
        // Each connection ends when one side hangs up.
      }
    });
  }
}
