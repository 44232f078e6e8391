package io.sluice.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.jcraft.jsch.HostKey;
import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchAlgoNegoFailException;
import com.jcraft.jsch.JSchChangedHostKeyException;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.JSchHostKeyException;
import com.jcraft.jsch.Session;
import io.sluice.model.SluiceException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Opens SSH sessions. Secrets, key and known hosts are read each time, so a fix needs no restart.
 */
record SftpLogin(Location.Sftp server, SftpSettings settings) {
  int timeoutMillis() {
    return (int) settings.timeout().toMillis();
  }

  /** A session that is ready to connect. */
  Session newSession() throws JSchException {
    JSch ssh = new JSch();
    ssh.setKnownHosts(settings.knownHostsFile().toString());
    if (settings.key().isPresent()) {
      addKey(ssh, settings.key().get());
    }
    Session session = ssh.getSession(server.user(), server.host(), server.port());
    settings
        .password()
        .ifPresent(password -> session.setPassword(password.reveal().getBytes(UTF_8)));
    session.setConfig("StrictHostKeyChecking", "yes");
    session.setConfig("PreferredAuthentications", "publickey,password,keyboard-interactive");
    // No keep-alives: a server that answers those and nothing else would hold a call for ever.
    session.setServerAliveCountMax(0);
    session.setTimeout(timeoutMillis());
    return session;
  }

  Session connect() throws JSchException {
    Session session = newSession();
    try {
      session.connect(timeoutMillis());
      return session;
    } catch (JSchHostKeyException e) {
      HostKey key = session.getHostKey();
      throw blocked(
          e instanceof JSchChangedHostKeyException
              ? "its host key has changed. Ask the server's owner why. If the new key is theirs, put this line in place of the old one in "
              : "its host key is not known. Check the key with the server's owner, then add this line to ",
          settings.knownHostsFile()
              + ":\n"
              + key.getHost()
              + " "
              + key.getType()
              + " "
              + key.getKey(),
          e);
    } catch (JSchException e) {
      String message = String.valueOf(e.getMessage());
      if (message.startsWith("Auth ") || message.contains("authentication failures")) {
        throw blocked(
            "the server refused the login. ", "Check the user, and sftp.password or sftp.key.", e);
      }
      if (e instanceof JSchAlgoNegoFailException) {
        throw blocked(message + ". ", "Ask the server's owner to offer current algorithms.", e);
      }
      throw e;
    }
  }

  private void addKey(JSch ssh, Path key) {
    try {
      ssh.addIdentity(
          key.toString(),
          settings.passphrase().map(secret -> secret.reveal().getBytes(UTF_8)).orElse(null));
    } catch (JSchException e) {
      throw blocked(
          "cannot read the private key " + key + ". ", "Check sftp.key and sftp.passphrase.", e);
    }
    if (ssh.getIdentityRepository().getIdentities().getFirst().isEncrypted()) {
      throw blocked("cannot unlock the private key " + key + ". ", "Check sftp.passphrase.", null);
    }
  }

  private SluiceException blocked(String why, String fix, @Nullable Exception cause) {
    return new SluiceException(
        SluiceException.Kind.BLOCKED, "Cannot log in to " + server + ": " + why + fix, cause);
  }
}
