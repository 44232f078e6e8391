package io.sluice.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.jcraft.jsch.ChannelSftp;
import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Session;
import com.jcraft.jsch.SftpException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.UUID;
import org.apache.sshd.common.config.keys.writer.openssh.OpenSSHKeyPairResourceWriter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class SftpTest {
  private final Sandbox sandbox = Sandboxes.provisioned();
  private final SftpFaults faults = Sandboxes.faults(sandbox).sftp();
  private final String name = "sftp-test-" + UUID.randomUUID();
  private final JSch client = new JSch();

  @BeforeEach
  void placeAFile() throws Exception {
    Files.write(sandbox.sftpRoot().resolve(name), new byte[200_000]);
    client.setKnownHosts(new ByteArrayInputStream(sandbox.sftpKnownHostsLine().getBytes(UTF_8)));
  }

  @AfterEach
  void clearFaults() {
    faults.clear();
    faults.dropSessions();
  }

  @Test
  void refusesAWrongPassword() {
    assertThatThrownBy(() -> connect("wrong"))
        .isInstanceOf(JSchException.class)
        .hasMessageContaining("Auth");
  }

  @Test
  void admitsAKeyOnceItIsAuthorized() throws Exception {
    KeyPair pair = KeyPairGenerator.getInstance("EC").generateKeyPair();
    var pem = new ByteArrayOutputStream();
    OpenSSHKeyPairResourceWriter.INSTANCE.writePrivateKey(pair, "", null, pem);
    client.addIdentity("key", pem.toByteArray(), null, null);
    assertThatThrownBy(() -> connect("wrong")).hasMessageContaining("Auth");
    sandbox.authorizeSftpKey(pair.getPublic());
    assertThat(connect("wrong").stat(name).getSize()).isEqualTo(200_000);
  }

  @Test
  void dropsASessionDuringADownload() throws Exception {
    Injected drop = faults.dropDuringDownload(name);
    ChannelSftp sftp = connect(sandbox.sftpPassword());
    assertThatThrownBy(() -> sftp.get(name, OutputStream.nullOutputStream()))
        .isInstanceOf(SftpException.class);
    assertThat(drop.fired()).isEqualTo(1);
  }

  @Test
  void losesTheAnswerToARename() throws Exception {
    faults.dropAfterRename(name);
    ChannelSftp sftp = connect(sandbox.sftpPassword());
    assertThatThrownBy(() -> sftp.rename(name, name + ".moved")).isInstanceOf(SftpException.class);
    assertThat(sandbox.sftpRoot().resolve(name + ".moved")).exists();
  }

  @Test
  void offersPosixRenameUnlessToldNotTo() throws Exception {
    assertThat(connect(sandbox.sftpPassword()).getExtension("posix-rename@openssh.com"))
        .isEqualTo("1");
    faults.noPosixRename();
    assertThat(connect(sandbox.sftpPassword()).getExtension("posix-rename@openssh.com")).isNull();
  }

  private ChannelSftp connect(String password) throws JSchException {
    Session session = client.getSession(sandbox.sftpUser(), "127.0.0.1", sandbox.sftpPort());
    session.setConfig("StrictHostKeyChecking", "yes");
    session.setConfig("PreferredAuthentications", "publickey,password");
    session.setPassword(password.getBytes(UTF_8));
    session.connect(20_000);
    ChannelSftp sftp = (ChannelSftp) session.openChannel("sftp");
    sftp.connect(20_000);
    return sftp;
  }
}
