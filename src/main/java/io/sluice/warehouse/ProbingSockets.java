package io.sluice.warehouse;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketOption;
import java.util.Map;
import javax.net.SocketFactory;
import jdk.net.ExtendedSocketOptions;

/**
 * Sockets that notice within minutes that their peer is gone. A long COPY is silent, and a NAT
 * gateway forgets a silent connection long before the system's first probe, after two hours.
 */
public final class ProbingSockets extends SocketFactory {
  private static final Map<SocketOption<Integer>, Integer> PROBES =
      Map.of(
          ExtendedSocketOptions.TCP_KEEPIDLE,
          60,
          ExtendedSocketOptions.TCP_KEEPINTERVAL,
          20,
          ExtendedSocketOptions.TCP_KEEPCOUNT,
          6);

  @Override
  public Socket createSocket() throws IOException {
    Socket socket = new Socket();
    socket.setKeepAlive(true);
    for (Map.Entry<SocketOption<Integer>, Integer> probe : PROBES.entrySet()) {
      if (socket.supportedOptions().contains(probe.getKey())) {
        socket.setOption(probe.getKey(), probe.getValue());
      }
    }
    return socket;
  }

  @Override
  public Socket createSocket(String host, int port) {
    throw connectedByTheDriver();
  }

  @Override
  public Socket createSocket(String host, int port, InetAddress local, int localPort) {
    throw connectedByTheDriver();
  }

  @Override
  public Socket createSocket(InetAddress host, int port) {
    throw connectedByTheDriver();
  }

  @Override
  public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) {
    throw connectedByTheDriver();
  }

  private static UnsupportedOperationException connectedByTheDriver() {
    return new UnsupportedOperationException("the driver connects its sockets itself");
  }
}
