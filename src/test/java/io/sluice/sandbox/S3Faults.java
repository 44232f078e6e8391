package io.sluice.sandbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.io.ByteStreams;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.S3Exception;

/**
 * An HTTP relay in front of the S3 server. Each fault takes text that the request's line (such as
 * {@code PUT /sandbox/key}) must contain; the empty text matches every request. COPY reads objects
 * without passing through here.
 */
public final class S3Faults implements Closeable {
  private static final Pattern LENGTH = Pattern.compile("(?im)^content-length: *(\\d+)");

  private static final Pattern CHECKSUM =
      Pattern.compile("(?im)^(x-amz-checksum-(?:crc|sha)\\w+|content-md5): *(\\S+)");
  private static final String RESENT = "x-resent-damaged";

  private sealed interface Action {}

  private record Answer(int status, String code) implements Action {}

  private record Damage() implements Action {}

  private record Reset() implements Action {}

  private record Accept() implements Action {}

  private final Rules<String, Action> rules = new Rules<>();
  private final List<List<String>> recordings = new CopyOnWriteArrayList<>();
  private final ExecutorService threads =
      Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "s3-faults");
        thread.setDaemon(true);
        return thread;
      });
  private ServerSocket listener;
  private URI server;
  private volatile Sandbox sandbox;

  /** Flips one bit of an upload's data on its way. */
  public Injected damageUpload(String request) {
    return rules.add(upload(request), new Damage());
  }

  /** Answers 500 InternalError or 503 SlowDown. */
  public Injected answer(int status, String request) {
    return answer(status, status == 503 ? "SlowDown" : "InternalError", request);
  }

  public Injected answer(int status, String code, String request) {
    return rules.add(line -> line.contains(request), new Answer(status, code));
  }

  /** Resets the connection instead of answering. */
  public Injected reset(String request) {
    return rules.add(line -> line.contains(request), new Reset());
  }

  /** Answers every single and batch delete with AccessDenied, until cleared. */
  public Injected refuseDeletes() {
    Predicate<String> delete = line -> line.startsWith("DELETE ") || line.contains("?delete");
    return rules.add(delete, new Answer(403, "AccessDenied")).always();
  }

  /** Accepts an upload and stores nothing. */
  public Injected loseObject(String request) {
    return rules.add(upload(request), new Accept());
  }

  /** Answers every request with ExpiredToken, until cleared. */
  public Injected expireCredentials() {
    return answer(400, "ExpiredToken", "").always();
  }

  /** A live list of the heads (line and headers) of all requests from now until {@link #clear}. */
  public List<String> recordRequests() {
    List<String> heads = new CopyOnWriteArrayList<>();
    recordings.add(heads);
    return heads;
  }

  public void clear() {
    rules.clear();
    recordings.clear();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdown();
  }

  void started(Sandbox sandbox) {
    this.sandbox = sandbox;
  }

  URI attach(URI server) {
    this.server = server;
    try {
      listener = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    background(() -> {
      while (!listener.isClosed()) {
        Socket client = listener.accept();
        background(() -> relay(client));
      }
    });
    return URI.create("http://" + server.getHost() + ":" + listener.getLocalPort());
  }

  private static Predicate<String> upload(String request) {
    return line -> line.startsWith("PUT ") && line.contains(request);
  }

  private void relay(Socket client) throws IOException {
    try (client;
        Socket upstream = new Socket(InetAddress.getLoopbackAddress(), server.getPort())) {
      client.setTcpNoDelay(true);
      upstream.setTcpNoDelay(true);
      background(() -> {
        try (client) {
          upstream.getInputStream().transferTo(client.getOutputStream());
        }
      });
      InputStream in = new BufferedInputStream(client.getInputStream(), 1 << 16);
      boolean open = true;
      while (open) {
        open = relayRequest(in, client, upstream.getOutputStream());
      }
    }
  }

  private boolean relayRequest(InputStream in, Socket client, OutputStream upstream)
      throws IOException {
    String head = readHead(in);
    recordings.forEach(heads -> heads.add(head));
    Matcher header = LENGTH.matcher(head);
    long length = header.find() ? Long.parseLong(header.group(1)) : 0;
    Action action =
        head.contains(RESENT)
            ? null
            : rules.fire(head.substring(0, head.indexOf('\r'))).orElse(null);
    if (action instanceof Reset) {
      client.setSoLinger(true, 0);
      return false;
    }
    if (action != null) {
      OutputStream out = client.getOutputStream();
      if (head.toLowerCase(Locale.ROOT).contains("100-continue")) {
        out.write("HTTP/1.1 100 Continue\r\n\r\n".getBytes(US_ASCII));
      }
      if (action instanceof Damage) {
        action = storeDamaged(head, in, (int) length);
      } else {
        in.skipNBytes(length);
      }
      out.write(response(action, head).getBytes(US_ASCII));
      return false;
    }
    upstream.write(head.getBytes(ISO_8859_1));
    ByteStreams.limit(in, length).transferTo(upstream);
    return true;
  }

  /**
   * Over plain HTTP the SDK signs the data, so damage would show as a bad signature. Over TLS only
   * the checksum guards it. To match that, the damaged data is signed afresh and sent on with
   * whatever checksum the client gave.
   */
  private Action storeDamaged(String head, InputStream in, int length) throws IOException {
    var data = new ByteArrayOutputStream();
    String trailer = "";
    if (head.contains("aws-chunked")) {
      InputStream body = new ByteArrayInputStream(in.readNBytes(length));
      for (int size = chunkSize(body); size > 0; size = chunkSize(body)) {
        data.write(body.readNBytes(size));
        body.skipNBytes(2);
      }
      trailer = new String(body.readAllBytes(), US_ASCII);
    } else {
      data.write(in.readNBytes(length));
    }
    byte[] damaged = data.toByteArray();
    damaged[damaged.length / 2] ^= 1;
    var headers = AwsRequestOverrideConfiguration.builder().putHeader(RESENT, "true");
    CHECKSUM
        .matcher(head + trailer)
        .results()
        .forEach(sum -> headers.putHeader(sum.group(1), sum.group(2)));
    String[] path = URI.create(head.split(" ", 3)[1]).getPath().split("/", 3);
    try {
      sandbox
          .s3Client()
          .putObject(
              put -> put.bucket(path[1]).key(path[2]).overrideConfiguration(headers.build()),
              RequestBody.fromBytes(damaged));
      return new Accept();
    } catch (S3Exception e) {
      return new Answer(e.statusCode(), e.awsErrorDetails().errorCode());
    }
  }

  private static int chunkSize(InputStream body) throws IOException {
    return Integer.parseInt(readThrough(body, "\r\n").split("[;\r]", 2)[0], 16);
  }

  private static String response(Action action, String head) {
    int status = 200;
    String body = "";
    if (action instanceof Answer answer) {
      status = answer.status();
      body =
          head.startsWith("HEAD ")
              ? ""
              : "<Error><Code>%s</Code><Message>%1$s</Message></Error>".formatted(answer.code());
    }
    return "HTTP/1.1 "
        + status
        + " Injected\r\nConnection: close\r\nContent-Length: "
        + body.length()
        + "\r\n\r\n"
        + body;
  }

  private static String readHead(InputStream in) throws IOException {
    return readThrough(in, "\r\n\r\n");
  }

  private static String readThrough(InputStream in, String end) throws IOException {
    StringBuilder text = new StringBuilder();
    while (text.indexOf(end, text.length() - end.length()) < 0) {
      int next = in.read();
      if (next < 0) {
        throw new EOFException();
      }
      text.append((char) next);
    }
    return text.toString();
  }

  private interface SocketWork {
    void run() throws IOException;
  }

  private void background(SocketWork work) {
    threads.execute(() -> {
      try {
        work.run();
      } catch (IOException expected) {
        // Every relay ends when one side hangs up.
      }
    });
  }
}
