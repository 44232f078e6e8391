package io.sluice.sandbox;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PublicKey;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.keyprovider.SimpleGeneratorHostKeyProvider;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;

/** MINA SSHD serving one directory to one user, over SFTP only. */
final class SftpServer implements Closeable {
  private final SshServer server = SshServer.setUpDefaultServer();
  private final Set<String> authorizedKeys = ConcurrentHashMap.newKeySet();
  private final Path authorizedKeysFile;
  private final Path root;
  private final PublicKey hostKey;

  SftpServer(Home home, String user, String password, Consumer<SshServer> customizer)
      throws IOException {
    root = Files.createDirectories(home.resolve("sftp"));
    authorizedKeysFile = home.resolve("sftp-authorized-keys");
    if (Files.exists(authorizedKeysFile)) {
      authorizedKeys.addAll(Files.readAllLines(authorizedKeysFile));
    }
    var hostKeys = new SimpleGeneratorHostKeyProvider(home.resolve("sftp-host-key"));
    hostKeys.setKeySize(256);
    hostKey = hostKeys.loadKeys(null).getFirst().getPublic();
    server.setHost(Sandbox.HOST);
    server.setPort(home.lastPort("sftp"));
    server.setKeyPairProvider(hostKeys);
    server.setPasswordAuthenticator(
        (name, given, session) -> name.equals(user) && given.equals(password));
    server.setPublickeyAuthenticator((name, key, session) ->
        name.equals(user) && authorizedKeys.contains(PublicKeyEntry.toString(key)));
    server.setFileSystemFactory(new VirtualFileSystemFactory(root));
    server.setSubsystemFactories(List.of(new SftpSubsystemFactory()));
    customizer.accept(server);
    server.start();
    home.keepPort("sftp", port());
  }

  int port() {
    return server.getPort();
  }

  Path root() {
    return root;
  }

  String knownHostsLine() {
    return "[" + Sandbox.HOST + "]:" + port() + " " + PublicKeyEntry.toString(hostKey);
  }

  synchronized void authorize(PublicKey key) throws IOException {
    authorizedKeys.add(PublicKeyEntry.toString(key));
    Files.write(authorizedKeysFile, authorizedKeys);
  }

  @Override
  public void close() throws IOException {
    server.stop(true);
  }
}
