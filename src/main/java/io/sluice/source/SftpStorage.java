package io.sluice.source;

import static java.util.Objects.requireNonNullElse;

import com.jcraft.jsch.ChannelSftp;
import com.jcraft.jsch.ChannelSftp.LsEntry;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.SftpATTRS;
import com.jcraft.jsch.SftpException;
import io.sluice.model.Printable;
import io.sluice.model.SluiceException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * A folder on an SFTP server. It needs only version 3 of the protocol: no rename replaces a file.
 */
final class SftpStorage implements RenamingStorage {
  private static final Pattern WILDCARD = Pattern.compile("[\\\\*?]");
  private static final int OWNER_ONLY = 0700;

  private final SftpLogin login;
  private final SftpConnections connections;

  SftpStorage(SftpLogin login) {
    this.login = login;
    connections = new SftpConnections(login);
  }

  SftpLogin login() {
    return login;
  }

  /** A path as the server knows it. */
  String onServer(String path) {
    String full = (login.server().path() + path).replaceFirst("^/~/", "./");
    return full.length() > 1 && full.endsWith("/") ? full.substring(0, full.length() - 1) : full;
  }

  /** The client reads wildcards in the paths of every call but mkdir. */
  private String literal(String path) {
    return WILDCARD.matcher(onServer(path)).replaceAll("\\\\$0");
  }

  @Override
  public String url(String path) {
    return login.server() + path;
  }

  @Override
  public void reach() {
    if (!attempt("list", "", sftp -> sftp.stat(literal(""))).isDir()) {
      throw SluiceException.blocked(
          "Cannot list " + url("") + ": it is not a folder. Correct the feed's from.");
    }
  }

  @Override
  public List<String> names(String folder) {
    List<String> names = new ArrayList<>();
    list(folder, child -> names.add(child.getFilename()));
    return names;
  }

  @Override
  public List<Entry> files(String folder) {
    List<Entry> files = new ArrayList<>();
    List<String> folders = new ArrayList<>();
    list(
        folder,
        child -> {
          String path = Names.child(folder, child.getFilename());
          if (child.getAttrs().isDir()) {
            folders.add(path);
          } else {
            entry(path, child.getAttrs()).ifPresent(files::add);
          }
        });
    folders.forEach(subfolder -> files.addAll(files(subfolder)));
    return files;
  }

  private void list(String folder, Consumer<LsEntry> visitor) {
    ifPresent(
        "list",
        folder,
        sftp -> {
          sftp.ls(
              literal(folder),
              child -> {
                String name = child.getFilename();
                if (!name.equals(".") && !name.equals("..") && !name.contains("/")) {
                  visitor.accept(child);
                }
                return ChannelSftp.LsEntrySelector.CONTINUE;
              });
          return true;
        });
  }

  @Override
  public Optional<Entry> stat(String path) {
    return attributes(path).flatMap(found -> entry(path, found));
  }

  static Optional<Entry> entry(String path, SftpATTRS file) {
    return file.isLink() || file.isDir() || file.isFifo() || file.isSock()
        ? Optional.empty()
        : Optional.of(
            new Entry(
                path,
                file.getSize(),
                Instant.ofEpochSecond(Integer.toUnsignedLong(file.getMTime())),
                ""));
  }

  private Optional<SftpATTRS> attributes(String path) {
    return ifPresent("look at", path, sftp -> sftp.lstat(literal(path)));
  }

  @Override
  public InputStream open(Entry file, long offset) {
    try {
      return connections.stream(sftp -> sftp.get(literal(file.path()), null, offset));
    } catch (SftpException | JSchException e) {
      throw failure("read", file.path(), e);
    }
  }

  @Override
  public void write(String path, InputStream content) {
    String temporary = Names.whileWritten(path);
    makeFolders(Names.parent(path));
    attempt(
        "write",
        path,
        sftp -> {
          sftp.put(content, literal(temporary));
          return true;
        });
    // A crash after a delete would leave no file, so replace it in one step where the server can.
    if (unlessRefused(path, renaming(temporary, path))) {
      return;
    }
    delete(path);
    if (!move(temporary, path)) {
      delete(temporary);
    }
  }

  @Override
  public void makePrivate(String folder) {
    if (attributes(folder).isEmpty()) {
      makeFolders(folder);
      // Servers that keep files in an object store have no permissions to set.
      unlessRefused(
          folder,
          sftp -> {
            sftp.chmod(OWNER_ONLY, literal(folder));
            return true;
          });
    }
  }

  @Override
  public void makeFolders(String folder) {
    SftpConnections.Call<Boolean> make =
        sftp -> {
          sftp.mkdir(onServer(folder));
          return true;
        };
    if (folder.isEmpty() || unlessRefused(folder, make) || attributes(folder).isPresent()) {
      return;
    }
    makeFolders(Names.parent(folder));
    try {
      attempt("create", folder, make);
    } catch (SluiceException e) {
      if (attributes(folder).isEmpty()) {
        throw e;
      }
    }
  }

  @Override
  public boolean move(String from, String to) {
    // The client renames the POSIX way where the server offers it, which replaces a file.
    if (attributes(to).isPresent()) {
      return false;
    }
    try {
      return attempt("move", from, renaming(from, to));
    } catch (SluiceException e) {
      if (e.kind() == SluiceException.Kind.BLOCKED
          && (attributes(from).isEmpty()
              || attributes(to).isPresent()
              || attributes(Names.parent(to)).isEmpty())) {
        return false;
      }
      throw e;
    }
  }

  private SftpConnections.Call<Boolean> renaming(String from, String to) {
    return sftp -> {
      sftp.rename(literal(from), literal(to));
      return true;
    };
  }

  @Override
  public void delete(String file) {
    ifPresent(
        "delete",
        file,
        sftp -> {
          sftp.rm(literal(file));
          return true;
        });
  }

  @Override
  public void deleteEmpty(String folder) {
    List<String> folders = new ArrayList<>();
    list(
        folder,
        child -> {
          if (child.getAttrs().isDir()) {
            folders.add(Names.child(folder, child.getFilename()));
          }
        });
    folders.forEach(this::deleteEmpty);
    unlessRefused(
        folder,
        sftp -> {
          sftp.rmdir(literal(folder));
          return true;
        });
  }

  @Override
  public SluiceException failure(String action, String path, Exception cause) {
    String place = "Cannot " + action + " " + Printable.of(url(path)) + ": ";
    if (!(cause instanceof SftpException refusal) || SftpConnections.isLost(refusal)) {
      return new SluiceException(
          SluiceException.Kind.OUTAGE,
          place
              + "the connection failed ("
              + requireNonNullElse(cause.getCause(), cause).getMessage()
              + ").",
          cause);
    }
    String why =
        switch (refusal.id) {
          case ChannelSftp.SSH_FX_NO_SUCH_FILE ->
              "it does not exist. Create it, or correct the feed's from.";
          case ChannelSftp.SSH_FX_PERMISSION_DENIED ->
              "permission denied. Ask for that right, or set after: keep if the source is read-only.";
          default ->
              "the server said \""
                  + Printable.of(String.valueOf(refusal.getMessage()))
                  + "\". Check its disk space and permissions.";
        };
    return new SluiceException(SluiceException.Kind.BLOCKED, place + why, cause);
  }

  private boolean unlessRefused(String path, SftpConnections.Call<Boolean> call) {
    return tolerating(refusal -> true, "change", path, call).isPresent();
  }

  private <T> Optional<T> ifPresent(String action, String path, SftpConnections.Call<T> call) {
    return tolerating(refusal -> refusal.id == ChannelSftp.SSH_FX_NO_SUCH_FILE, action, path, call);
  }

  private <T> T attempt(String action, String path, SftpConnections.Call<T> call) {
    return tolerating(refusal -> false, action, path, call).orElseThrow();
  }

  private <T> Optional<T> tolerating(
      Predicate<SftpException> expected, String action, String path, SftpConnections.Call<T> call) {
    try {
      return Optional.of(connections.call(call));
    } catch (SftpException e) {
      if (!SftpConnections.isLost(e) && expected.test(e)) {
        return Optional.empty();
      }
      throw failure(action, path, e);
    } catch (JSchException e) {
      throw failure(action, path, e);
    }
  }

  @Override
  public void close() {
    connections.close();
  }
}
