package io.sluice.source;

import static java.util.Objects.requireNonNullElse;

import com.jcraft.jsch.ChannelSftp;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Session;
import com.jcraft.jsch.SftpException;
import io.sluice.model.Printable;
import io.sluice.model.SluiceException;
import java.io.File;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.camel.Consumer;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.component.file.FileEndpoint;
import org.apache.camel.component.file.GenericFile;
import org.apache.camel.component.file.GenericFileFilter;
import org.apache.camel.component.file.remote.RemoteFileConfiguration;
import org.apache.camel.component.file.remote.SftpConsumer;
import org.apache.camel.component.file.remote.SftpEndpoint;
import org.apache.camel.component.file.remote.SftpOperations;
import org.apache.camel.component.file.remote.SftpRemoteFile;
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

  private final Storage storage;
  private final Selection selection;
  private final Readiness readiness;
  private final Inbox inbox;
  private final Suspects suspects;
  private final String deadLettersUrl;
  private final Set<String> warned = new HashSet<>();
  private Map<String, Entry> listing = new HashMap<>();
  private Readiness.@Nullable Verdict verdict;
  private @Nullable SftpOperations sftp;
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
        connectThrough(server, (SftpConsumer) polling, (SftpEndpoint) endpoint);
      }
    }
    return true;
  }

  private void connectThrough(SftpStorage server, SftpConsumer polling, SftpEndpoint endpoint) {
    endpoint.getConfiguration().setDirectory(server.onServer(""));
    endpoint.getConfiguration().setConnectTimeout(server.login().timeoutMillis());
    sftp =
        new SftpOperations() {
          @Override
          protected Session createSession(RemoteFileConfiguration unused) throws JSchException {
            return server.login().newSession();
          }
        };
    sftp.setEndpoint(endpoint);
    polling.setOperations(sftp);
  }

  @Override
  public boolean accept(GenericFile<Object> seen) {
    String path = pathOf(seen);
    if (isIgnored(path)) {
      return false;
    }
    if (seen.isDirectory()) {
      return selection.entersFolders() && mayEnter(seen, path);
    }
    Optional<Entry> file =
        seen.getFile() instanceof SftpRemoteFile<?> remote
            ? SftpStorage.entry(path, ((ChannelSftp.LsEntry) remote.getRemoteFile()).getAttrs())
            : storage.stat(path);
    file.ifPresent(found -> listing.put(path, found));
    if (file.isEmpty()
        && (!(seen.getFile() instanceof File local) || local.exists() || path.contains("\uFFFD"))) {
      warn(path, "it is a link or a special file, or its name is not in this system's encoding");
    }
    return false;
  }

  private String pathOf(GenericFile<Object> seen) {
    if (storage instanceof SftpStorage server) {
      String root = server.onServer("").replaceFirst("^/", "");
      String folder =
          Names.parent(
              seen.getAbsoluteFilePath()
                  .substring(
                      0, seen.getAbsoluteFilePath().length() - seen.getFileNameOnly().length()));
      return Names.below(
          root,
          Names.child(
              folder.replaceFirst("^/+", ""), ((SftpRemoteFile<?>) seen.getFile()).getFilename()));
    }
    return ((LocalStorage) storage)
        .root()
        .toFile()
        .toPath()
        .relativize(((File) seen.getFile()).toPath())
        .toString()
        .replace(File.separatorChar, '/');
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
      LOG.warn("Leaving {} alone: {}.", Printable.of(storage.url(path)), why);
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
    listing = new HashMap<>();
  }

  /** A step of every route: makes the finished files wait for a load, in their order. */
  public void claim() {
    Readiness.Verdict found = verdict;
    verdict = null;
    if (found == null) {
      return;
    }
    if (!found.finished().isEmpty()) {
      quiet = false;
    }
    try {
      inbox.admit(found);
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
