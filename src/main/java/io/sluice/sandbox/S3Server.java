package io.sluice.sandbox;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.gaul.s3proxy.S3Proxy;
import org.gaul.s3proxy.auth.AuthenticationType;
import org.gaul.s3proxy.blobstore.ForwardingBlobStore;
import org.gaul.s3proxy.nio2blob.FilesystemNio2BlobStore;

/** S3Proxy over a directory: a folder for each bucket, a file for each object. */
final class S3Server implements AutoCloseable {
  static final String FOLDER = "s3";
  static final String BUCKET = "sandbox";

  private final S3Proxy proxy;

  S3Server(Home home, String accessKey, String secretKey) throws Exception {
    Path root = home.resolve(FOLDER);
    Files.createDirectories(root.resolve(BUCKET));
    proxy =
        S3Proxy.builder()
            .blobStore(new Store(root))
            .endpoint(endpoint(home.lastPort("s3")))
            .awsAuthentication(AuthenticationType.AWS_V2_OR_V4, accessKey, secretKey)
            .ignoreUnknownHeaders(true)
            .stopTimeout(0)
            .build();
    proxy.start();
    home.keepPort("s3", proxy.getPort());
  }

  URI endpoint() {
    return endpoint(proxy.getPort());
  }

  @Override
  public void close() throws Exception {
    proxy.stop();
  }

  /** Accepts requests for server-side encryption and tags, and stores the objects as they are. */
  private static final class Store extends ForwardingBlobStore {
    Store(Path root) {
      super(new FilesystemNio2BlobStore(root.toString()));
    }

    @Override
    public boolean supportsServerSideEncryption() {
      return true;
    }

    @Override
    public boolean supportsTagging() {
      return true;
    }
  }

  private static URI endpoint(int port) {
    return URI.create("http://" + Sandbox.HOST + ":" + port);
  }
}
