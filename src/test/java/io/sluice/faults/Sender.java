package io.sluice.faults;

import io.sluice.model.Mode;
import io.sluice.sandbox.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import org.apache.commons.codec.digest.DigestUtils;
import software.amazon.awssdk.core.sync.RequestBody;

/** One feed, and whoever delivers its files. It remembers what it sent. */
final class Sender {
  static final int ROWS = 20;
  static final String COLUMNS = "id, file, amount, note, load_id";

  /** Enough for several parts. */
  private static final int MANY_ROWS = 2000;

  private static final int LONG_NOTE = 1500;

  enum Place {
    DIRECTORY,
    SFTP,
    S3
  }

  enum Kind {
    CLEAN(0, "loaded"),
    LARGE(0, "loaded"),
    PARTIAL(1, "loaded"),
    BAD(2, "dead"),
    RESEND(0, "skipped");

    final int badRows;
    final String outcome;

    Kind(int badRows, String outcome) {
      this.badRows = badRows;
      this.outcome = outcome;
    }
  }

  record Sent(String name, Kind kind, int rows, String content) {
    String sha256() {
      return DigestUtils.sha256Hex(content);
    }
  }

  final String feed;
  final Place place;
  final Mode mode;
  final Path inbox;
  final String table;
  final List<Sent> sent = new ArrayList<>();

  private final Site site;
  private final Random random;

  Sender(Site site, Place place, Mode mode, long seed) {
    this.site = site;
    this.place = place;
    this.mode = mode;
    feed = (place + "_" + mode).toLowerCase(Locale.ROOT);
    table = site.name + "." + feed;
    random = new Random(seed * 31 + feed.hashCode());
    inbox =
        (place == Place.SFTP ? site.sandbox.sftpRoot().resolve(site.name) : site.folder)
            .resolve(feed);
    Unchecked.run(() -> Files.createDirectories(inbox));
  }

  /** Where its dead letters are, and its archive if it has one. */
  Path home() {
    return place == Place.S3
        ? site.folder.resolve("letters/" + feed)
        : inbox.resolve(".sluice/" + feed);
  }

  String settings() {
    Sandbox sandbox = site.sandbox;
    String source =
        switch (place) {
          case DIRECTORY ->
              "from: %s, ready: { poll: 100ms, settle: 100ms%s }"
                  .formatted(
                      feed,
                      marked()
                          ? ", marker: '{name}.done'"
                          : grouped() ? ", groupMarker: _SUCCESS" : "");
          case SFTP ->
              "from: 'sftp://%s@127.0.0.1:%d/%s/%s', sftp: { password: %s, knownHosts: known_hosts }, ready: { poll: 400ms, settle: 100ms }"
                  .formatted(
                      sandbox.sftpUser(),
                      sandbox.sftpPort(),
                      site.name,
                      feed,
                      sandbox.sftpPassword());
          case S3 ->
              "from: 's3://%s/%s', deadLetters: { url: letters }, ready: { poll: 500ms }"
                  .formatted(sandbox.bucket(), key(""));
        };
    String writing =
        switch (mode) {
          case APPEND -> "rejects: { maxRows: 1 }";
          case UPSERT -> "rejects: { maxRows: 1 }, mode: upsert, keys: id";
          case OVERWRITE -> "mode: overwrite, snapshot: " + (grouped() ? "group" : "file");
        };
    return "  %s: { table: %s, %s, %s }\n".formatted(feed, table, source, writing);
  }

  /** Sends whatever the seed has next. */
  void send() {
    int draw = random.nextInt(100);
    boolean appendsLocally = mode == Mode.APPEND && place == Place.DIRECTORY;
    Optional<Sent> earlier =
        sent.stream()
            .skip(sent.size() / 2)
            .filter(file -> file.kind() == Kind.CLEAN && !waits(file))
            .findFirst();
    if (draw < 10 && appendsLocally && earlier.isPresent()) {
      deliver(new Sent(earlier.get().name(), Kind.RESEND, 0, earlier.get().content()));
    } else if (draw == 10 && appendsLocally) {
      send(Kind.LARGE);
    } else {
      send(
          draw >= 90 ? Kind.BAD : draw >= 80 && mode != Mode.OVERWRITE ? Kind.PARTIAL : Kind.CLEAN);
    }
  }

  void send(Kind kind) {
    int number = sent.size();
    int rows = kind == Kind.LARGE ? MANY_ROWS : ROWS;
    // A download must take several reads if it is to be cut in the middle.
    byte[] note = new byte[kind == Kind.LARGE || place == Place.SFTP ? LONG_NOTE : 6];
    StringBuilder content = new StringBuilder("id,file,amount,note\n");
    for (int row = 0; row < rows; row++) {
      random.nextBytes(note);
      // Neighbouring upserts share half their keys, so their order shows in the table.
      content.append(
          "%s,%d,%d.%02d,\"n,%s\"\n"
              .formatted(
                  row < kind.badRows ? "oops" : number * ROWS / 2 + row,
                  number,
                  random.nextInt(1000),
                  random.nextInt(100),
                  Base64.getEncoder().encodeToString(note)));
    }
    deliver(
        new Sent(
            "f%05d%s".formatted(number, grouped() ? "" : ".csv"), kind, rows, content.toString()));
  }

  /** Whether the file's name is still taken in the inbox. */
  boolean waits(Sent file) {
    return Files.exists(inbox.resolve(file.name()));
  }

  void deliver(Sent file) {
    if (place == Place.S3) {
      site.sandbox
          .s3Client()
          .putObject(
              put -> put.bucket(site.sandbox.bucket()).key(key(file.name())),
              RequestBody.fromString(file.content()));
    } else if (grouped()) {
      write(file.name() + "/part.csv", file.content());
      write(file.name() + "/_SUCCESS", "");
    } else {
      write(file.name(), file.content());
      if (marked()) {
        write(file.name() + ".done", "");
      }
    }
    sent.add(file);
  }

  boolean grouped() {
    return place == Place.DIRECTORY && mode == Mode.OVERWRITE;
  }

  private boolean marked() {
    return place == Place.DIRECTORY && mode == Mode.UPSERT;
  }

  private String key(String name) {
    return site.name + "/in/" + name;
  }

  private void write(String name, String content) {
    Path file = inbox.resolve(name);
    Unchecked.run(() -> {
      Files.createDirectories(file.getParent());
      Files.move(
          Files.writeString(inbox.resolve(".upload"), content),
          file,
          StandardCopyOption.ATOMIC_MOVE);
    });
  }
}
