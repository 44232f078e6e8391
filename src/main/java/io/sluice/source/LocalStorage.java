package io.sluice.source;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.sluice.model.Printable;
import io.sluice.model.SluiceException;
import io.sluice.model.SourceFile;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A directory on this machine, or mounted on it.
 *
 * @param followsLinks only for files that the user named
 */
record LocalStorage(Path root, boolean followsLinks) implements RenamingStorage {
  private static final boolean POSIX =
      FileSystems.getDefault().supportedFileAttributeViews().contains("posix");

  LocalStorage(Path root) {
    this(root, false);
  }

  private interface Work<T> {
    T on(Path path) throws IOException;
  }

  @Override
  public String url(String path) {
    return root.resolve(path).toString();
  }

  @Override
  public void reach() {
    attempt(
        "list",
        "",
        folder -> {
          try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
            return children.iterator().hasNext();
          }
        });
  }

  @Override
  public List<String> names(String folder) {
    return ifPresent(
            "list",
            folder,
            path -> {
              try (Stream<Path> children = Files.list(path)) {
                return children.map(child -> child.getFileName().toString()).toList();
              }
            })
        .orElse(List.of());
  }

  @Override
  public List<Entry> files(String folder) {
    List<Entry> files = new ArrayList<>();
    for (String name : names(folder)) {
      String path = Names.child(folder, name);
      attributes(path)
          .ifPresent(found -> {
            if (found.isDirectory()) {
              files.addAll(files(path));
            } else if (found.isRegularFile()) {
              files.add(entry(path, found));
            }
          });
    }
    return files;
  }

  @Override
  public Optional<Entry> stat(String path) {
    return attributes(path)
        .filter(BasicFileAttributes::isRegularFile)
        .map(found -> entry(path, found));
  }

  @Override
  public InputStream open(Entry file, long offset) {
    return attempt(
        "read",
        file.path(),
        path -> Channels.newInputStream(FileChannel.open(path).position(offset)));
  }

  @Override
  public SourceFile.Content content(Entry file, Runnable onFailure) {
    return new SourceFile.Local(root.resolve(file.path()));
  }

  @Override
  public void write(String file, InputStream content) {
    String temporary = Names.whileWritten(file);
    makeFolders(Names.parent(file));
    try {
      attempt(
          "write",
          file,
          path -> {
            try (FileOutputStream out = new FileOutputStream(root.resolve(temporary).toFile())) {
              content.transferTo(out);
              out.getFD().sync();
            }
            return Files.move(root.resolve(temporary), path, StandardCopyOption.ATOMIC_MOVE);
          });
    } finally {
      delete(temporary);
    }
    for (String folder = Names.parent(file); !folder.isEmpty(); folder = Names.parent(folder)) {
      sync(folder);
    }
  }

  @Override
  public void makePrivate(String folder) {
    makeFolders(Names.parent(folder));
    attempt(
        "create",
        folder,
        path ->
            POSIX
                ? Files.createDirectories(
                    path,
                    PosixFilePermissions.asFileAttribute(
                        PosixFilePermissions.fromString("rwx------")))
                : Files.createDirectories(path));
  }

  @Override
  public void makeFolders(String folder) {
    attempt(
        "create", folder, path -> Files.isDirectory(path) ? path : Files.createDirectories(path));
  }

  @Override
  public boolean move(String from, String to) {
    Path target = root.resolve(to);
    return ifPresent(
            "move",
            from,
            path -> {
              // An atomic move replaces a file, so look first.
              if (Files.exists(target)) {
                return false;
              }
              try {
                Files.move(path, target, StandardCopyOption.ATOMIC_MOVE);
                return true;
              } catch (FileSystemException e) {
                if (Files.exists(target)) {
                  return false;
                }
                throw e;
              }
            })
        .orElse(false);
  }

  @Override
  public void delete(String file) {
    attempt("delete", file, Files::deleteIfExists);
  }

  @Override
  public void deleteEmpty(String folder) {
    if (attributes(folder).filter(BasicFileAttributes::isDirectory).isEmpty()) {
      return;
    }
    names(folder).forEach(name -> deleteEmpty(Names.child(folder, name)));
    attempt(
        "delete",
        folder,
        path -> {
          try {
            return Files.deleteIfExists(path);
          } catch (DirectoryNotEmptyException e) {
            return false;
          }
        });
  }

  @Override
  public void sync(String folder) {
    if (POSIX) {
      ifPresent(
          "write",
          folder,
          path -> {
            try (FileChannel channel = FileChannel.open(path)) {
              channel.force(true);
              return true;
            }
          });
    }
  }

  @Override
  public SluiceException failure(String action, String path, Exception cause) {
    String why =
        switch (cause) {
          case NoSuchFileException _ ->
              "it does not exist. Create it, or correct the feed's settings.";
          case NotDirectoryException _ -> "it is not a folder. Correct the feed's settings.";
          case AccessDeniedException _ ->
              "permission denied. Let user "
                  + System.getProperty("user.name")
                  + " read and write there.";
          default -> cause.getMessage() + ". Check the disk and its permissions.";
        };
    return new SluiceException(
        SluiceException.Kind.BLOCKED,
        "Cannot " + action + " " + Printable.of(url(path)) + ": " + why,
        cause);
  }

  private Optional<BasicFileAttributes> attributes(String file) {
    return ifPresent(
        "look at",
        file,
        path ->
            followsLinks
                ? Files.readAttributes(path, BasicFileAttributes.class)
                : Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS));
  }

  private static Entry entry(String path, BasicFileAttributes file) {
    return new Entry(path, file.size(), file.lastModifiedTime().toInstant(), "");
  }

  private <T> Optional<T> ifPresent(String action, String path, Work<T> work) {
    return attempt(
        action,
        path,
        resolved -> {
          try {
            return Optional.of(work.on(resolved));
          } catch (NoSuchFileException e) {
            return Optional.empty();
          }
        });
  }

  private <T> T attempt(String action, String path, Work<T> work) {
    try {
      return work.on(root.resolve(path));
    } catch (IOException | UncheckedIOException e) {
      throw failure(action, path, e);
    }
  }
}
