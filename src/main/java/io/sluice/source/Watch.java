package io.sluice.source;

import static java.util.Objects.requireNonNullElse;

import com.jcraft.jsch.SftpException;
import io.sluice.model.Printable;
import io.sluice.model.SluiceException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.camel.CamelContext;
import org.apache.camel.Consumer;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.component.file.FileEndpoint;
import org.apache.camel.component.file.GenericFile;
import org.apache.camel.component.file.GenericFileFilter;
import org.apache.camel.component.file.remote.SftpConsumer;
import org.apache.camel.spi.ExceptionHandler;
import org.apache.camel.spi.PollingConsumerPollStrategy;
import org.apache.camel.util.ObjectHelper;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The bean behind a watch route: the consumer's filter and poll strategy, and the route's steps.
 * The filter only notes what it sees, since markers, groups and order need the whole listing.
 */
public final class Watch
    implements GenericFileFilter<Object>, PollingConsumerPollStrategy, ExceptionHandler {
  private static final Logger LOG = LoggerFactory.getLogger(Watch.class);
  private static final int MAX_WARNINGS = 100;
  private static final int LONG_LISTING = 10_000;

  private final Storage storage;
  private final Selection selection;
  private final Readiness readiness;
  private final Inbox inbox;
  private final Suspects suspects;
  private final String deadLettersUrl;
  private final Set<String> warned = new HashSet<>();
  private Map<String, Entry> listing = new HashMap<>();
  private Readiness.@Nullable Verdict verdict;
  private @Nullable SftpPolling sftp;
  private long startedNanos;
  private long restUntilNanos = System.nanoTime();
  private @Nullable Consumer consumer;
  private volatile @Nullable Exception trouble;
  private boolean failed;
  private volatile boolean quiet;
  private volatile int pending;

  Watch(
      Storage storage,
      SourceSettings settings,
      Readiness readiness,
      Inbox inbox,
      Suspects suspects,
      String deadLettersUrl) {
    this.storage = storage;
    this.selection = new Selection(settings);
    this.readiness = readiness;
    this.inbox = inbox;
    this.suspects = suspects;
    this.deadLettersUrl = deadLettersUrl + "/";
  }

  String template() {
    return storage instanceof LocalStorage
        ? "watch-directory"
        : storage instanceof SftpStorage ? "watch-sftp" : "watch-s3";
  }

  /** Points the consumer at the feed's folder, which is thereby never part of a URI. */
  @Override
  public boolean begin(Consumer polling, Endpoint endpoint) {
    startedNanos = System.nanoTime();
    if (startedNanos - restUntilNanos < 0) {
      return false;
    }
    listing = new HashMap<>();
    failed = false;
    try {
      // Camel's consumers take a folder that they may not read for an empty one.
      if (storage instanceof RenamingStorage) {
        storage.reach();
      }
    } catch (SluiceException e) {
      fail(e);
      return false;
    }
    if (!polling.equals(consumer)) {
      consumer = polling;
      if (storage instanceof LocalStorage local) {
        ((FileEndpoint) endpoint).setFile(local.root().toFile());
      } else if (storage instanceof SftpStorage server) {
        sftp = new SftpPolling(server, folder -> warn(folder, "Sluice cannot list it"));
        sftp.serve((SftpConsumer) polling);
      }
    }
    return true;
  }

  @Override
  public boolean accept(GenericFile<Object> seen) {
    try {
      return note(seen);
    } catch (InvalidPathException e) {
      warn(
          seen.getFileNameOnly(),
          "its name is not in this system's encoding; run Sluice with LANG=C.UTF-8");
      return false;
    }
  }

  /** True for a folder to enter. */
  private boolean note(GenericFile<Object> seen) {
    String path =
        sftp != null
            ? sftp.pathOf(seen)
            : ((LocalStorage) storage)
                .root()
                .relativize(((File) seen.getFile()).toPath())
                .toString()
                .replace(File.separatorChar, '/');
    if (isIgnored(path)) {
      return false;
    }
    if (seen.isDirectory()) {
      return selection.entersFolders() && mayEnter(seen, path);
    }
    Optional<Entry> file = sftp != null ? SftpPolling.entry(path, seen) : storage.stat(path);
    if (file.isPresent()) {
      listing.put(path, file.get());
    } else if (path.contains("\uFFFD")) {
      warn(path, "its name is not in this system's encoding; rename it");
    } else if (!(seen.getFile() instanceof File local) || local.exists()) {
      warn(path, "it is a link or a special file");
    }
    return false;
  }

  private boolean isIgnored(String path) {
    return Names.isTemporary(path) || storage.url(path).startsWith(deadLettersUrl);
  }

  private boolean mayEnter(GenericFile<Object> folder, String path) {
    if (folder.getFile() instanceof File local
        && (Files.isSymbolicLink(local.toPath()) || (local.exists() && !local.canRead()))) {
      warn(path, "it is a link, or Sluice may not read it");
      return false;
    }
    return true;
  }

  private void warn(String path, String why) {
    if (warned.size() < MAX_WARNINGS && warned.add(path)) {
      LOG.warn("Leaving {} in {} alone: {}.", Printable.of(path), storage.url(""), why);
    }
  }

  /** A step of the S3 route: lists every page of the prefix. */
  public void list() {
    S3Storage bucket = (S3Storage) storage;
    try {
      for (Entry file : selection.entersFolders() ? bucket.files("") : bucket.topFiles()) {
        if (!isIgnored(file.path())) {
          listing.put(file.path(), file);
        }
      }
    } catch (RuntimeException e) {
      fail(e);
    }
  }

  /** A step of every route: picks the finished files from the listing. */
  public void findFinished() {
    verdict = failed ? null : readiness.judge(listing);
    if (verdict != null && verdict.settling() == 0 && listing.size() > LONG_LISTING) {
      // Listing a large source in which nothing happens takes at most a fifth of the time.
      restUntilNanos = System.nanoTime() + 4 * (System.nanoTime() - startedNanos);
    }
    listing = new HashMap<>();
  }

  /** A step of every route: makes the finished files wait for a load, in their order. */
  public void claim(CamelContext camel) {
    Readiness.Verdict found = verdict;
    verdict = null;
    if (found == null) {
      return;
    }
    if (!found.finished().isEmpty()) {
      quiet = false;
    }
    try {
      inbox.admit(found, camel::isStopping);
      suspects.lookAgain();
      pending = found.unfinished();
      quiet = found.settling() == 0;
      trouble = null;
    } catch (RuntimeException e) {
      fail(e);
    }
  }

  @Override
  public void commit(Consumer polling, Endpoint endpoint, int polled) {}

  @Override
  public boolean rollback(Consumer polling, Endpoint endpoint, int retries, Exception cause) {
    if (sftp != null) {
      sftp.forceDisconnect();
    }
    fail(
        requireNonNullElse(
            ObjectHelper.getException(SluiceException.class, cause),
            storage.failure(
                "list",
                "",
                requireNonNullElse(ObjectHelper.getException(SftpException.class, cause), cause))));
    return false;
  }

  private void fail(Exception cause) {
    failed = true;
    quiet = false;
    trouble = cause;
  }

  /** Each retry would otherwise log a stack trace; the feed reports {@link #trouble} once. */
  @Override
  public void handleException(Throwable cause) {
    LOG.debug("Cannot poll {}", storage.url(""), cause);
  }

  @Override
  public void handleException(@Nullable String message, Throwable cause) {
    handleException(cause);
  }

  @Override
  public void handleException(
      @Nullable String message, @Nullable Exchange exchange, Throwable cause) {
    handleException(cause);
  }

  Optional<Exception> trouble() {
    return Optional.ofNullable(trouble);
  }

  boolean quiet() {
    return quiet;
  }

  int pending() {
    return pending;
  }
}
