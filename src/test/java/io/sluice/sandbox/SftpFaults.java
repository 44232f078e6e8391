package io.sluice.sandbox;

import java.io.IOException;
import java.nio.file.CopyOption;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import org.apache.sshd.common.session.Session;
import org.apache.sshd.common.session.SessionListener;
import org.apache.sshd.common.session.helpers.AbstractSession;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.session.ServerSession;
import org.apache.sshd.sftp.SftpModuleProperties;
import org.apache.sshd.sftp.server.FileHandle;
import org.apache.sshd.sftp.server.SftpEventListener;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;

/** Faults of the SFTP server. Each takes text that the file's path must contain. */
public final class SftpFaults {
  private final Rules<String, String> reads = new Rules<>();
  private final Rules<String, String> beforeRenames = new Rules<>();
  private final Rules<String, String> afterRenames = new Rules<>();
  private final Rules<String, String> newSessions = new Rules<>();
  private SshServer server;

  /** Drops every session now, and says how many there were. */
  public int dropSessions() {
    List<AbstractSession> sessions = server.getActiveSessions();
    sessions.forEach(session -> session.close(true));
    return sessions.size();
  }

  /** Drops the session at a read past the file's first byte. */
  public Injected dropDuringDownload(String path) {
    return reads.add(file -> file.contains(path), path);
  }

  /** Drops the session instead of renaming from or to the path. */
  public Injected dropBeforeRename(String path) {
    return beforeRenames.add(files -> files.contains(path), path);
  }

  /** Renames from or to the path, then drops the session instead of answering. */
  public Injected dropAfterRename(String path) {
    return afterRenames.add(files -> files.contains(path), path);
  }

  /** Sessions that start from now on are offered no OpenSSH extension, posix-rename among them. */
  public Injected noPosixRename() {
    return newSessions.add(user -> true, "fsync@openssh.com=1").always();
  }

  public void clear() {
    List.of(reads, beforeRenames, afterRenames, newSessions).forEach(Rules::clear);
  }

  void attach(SshServer server) {
    this.server = server;
    server.addSessionListener(
        new SessionListener() {
          @Override
          public void sessionCreated(Session session) {
            newSessions
                .fire("")
                .ifPresent(
                    offered -> SftpModuleProperties.OPENSSH_EXTENSIONS.set(session, offered));
          }
        });
    ((SftpSubsystemFactory) server.getSubsystemFactories().getFirst())
        .addSftpEventListener(new Listener());
  }

  private final class Listener implements SftpEventListener {
    @Override
    public void reading(
        ServerSession session,
        String id,
        FileHandle file,
        long offset,
        byte[] data,
        int from,
        int length)
        throws IOException {
      if (offset > 0) {
        dropIfFired(reads, file.getFile().toString(), session);
      }
    }

    @Override
    public void moving(ServerSession session, Path from, Path to, Collection<CopyOption> options)
        throws IOException {
      dropIfFired(beforeRenames, from + " " + to, session);
    }

    @Override
    public void moved(
        ServerSession session,
        Path from,
        Path to,
        Collection<CopyOption> options,
        Throwable failure)
        throws IOException {
      if (failure == null) {
        dropIfFired(afterRenames, from + " " + to, session);
      }
    }
  }

  private static void dropIfFired(Rules<String, String> rules, String path, ServerSession session)
      throws IOException {
    if (rules.fire(path).isPresent()) {
      session.close(true);
      throw new IOException("session dropped");
    }
  }
}
