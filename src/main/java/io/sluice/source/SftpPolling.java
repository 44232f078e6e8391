package io.sluice.source;

import com.jcraft.jsch.ChannelSftp;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Session;
import com.jcraft.jsch.SftpException;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.camel.component.file.GenericFile;
import org.apache.camel.component.file.GenericFileOperationFailedException;
import org.apache.camel.component.file.remote.RemoteFileConfiguration;
import org.apache.camel.component.file.remote.SftpConsumer;
import org.apache.camel.component.file.remote.SftpEndpoint;
import org.apache.camel.component.file.remote.SftpOperations;
import org.apache.camel.component.file.remote.SftpRemoteFile;

/** Camel's SFTP operations with the feed's login, for its consumer to poll with. */
final class SftpPolling extends SftpOperations {
  private final SftpStorage server;
  private final Consumer<String> onUnreadableFolder;

  SftpPolling(SftpStorage server, Consumer<String> onUnreadableFolder) {
    this.server = server;
    this.onUnreadableFolder = onUnreadableFolder;
  }

  void serve(SftpConsumer consumer) {
    SftpEndpoint endpoint = (SftpEndpoint) consumer.getEndpoint();
    endpoint.getConfiguration().setDirectory(server.onServer(""));
    endpoint.getConfiguration().setConnectTimeout(server.login().timeoutMillis());
    setEndpoint(endpoint);
    consumer.setOperations(this);
  }

  @Override
  protected Session createSession(RemoteFileConfiguration unused) throws JSchException {
    return server.login().newSession();
  }

  /** A subfolder that is closed to Sluice, or was claimed just now, holds up no other. */
  @Override
  public SftpRemoteFile<?>[] listFiles(String folder) {
    try {
      return super.listFiles(folder);
    } catch (GenericFileOperationFailedException e) {
      String path = belowRoot(folder);
      if (path.isEmpty()
          || !(e.getCause() instanceof SftpException refusal)
          || SftpConnections.isLost(refusal)) {
        throw e;
      }
      if (refusal.id != ChannelSftp.SSH_FX_NO_SUCH_FILE || path.contains("\\")) {
        onUnreadableFolder.accept(path);
      }
      return new SftpRemoteFile<?>[0];
    }
  }

  String pathOf(GenericFile<?> seen) {
    // Camel turns a backslash in a name into a slash, so the name comes from the server's entry.
    String name = ((SftpRemoteFile<?>) seen.getFile()).getFilename();
    String path = seen.getAbsoluteFilePath();
    return Names.child(belowRoot(path.substring(0, path.length() - name.length())), name);
  }

  private String belowRoot(String folder) {
    String root = trimmed(server.onServer(""));
    return trimmed(trimmed(folder).substring(root.length()));
  }

  private static String trimmed(String path) {
    return path.replaceAll("^\\.(/|$)|^/+|/+$", "");
  }

  static Optional<Entry> entry(String path, GenericFile<?> seen) {
    return SftpStorage.entry(
        path,
        ((ChannelSftp.LsEntry) ((SftpRemoteFile<?>) seen.getFile()).getRemoteFile()).getAttrs());
  }
}
