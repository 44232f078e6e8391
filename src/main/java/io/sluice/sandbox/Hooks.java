package io.sluice.sandbox;

import io.sluice.sandbox.redshift.Interceptor;
import java.net.URI;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.sshd.server.SshServer;

/**
 * Where tests reach into a sandbox to inject faults.
 *
 * @param s3Front given the S3 server's address, the address that clients are told
 * @param sftp sees the SFTP server before it starts
 * @param warehouse sees every session, statement and loaded row
 */
record Hooks(UnaryOperator<URI> s3Front, Consumer<SshServer> sftp, Interceptor warehouse) {
  static final Hooks NONE = new Hooks(UnaryOperator.identity(), server -> {}, new Interceptor());
}
