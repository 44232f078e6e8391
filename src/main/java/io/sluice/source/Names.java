package io.sluice.source;

import io.sluice.model.Printable;
import io.sluice.model.SluiceException;
import java.util.Arrays;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Paths below a root, with slashes on every kind of storage. The root itself is the empty path. */
final class Names {
  private static final Pattern TEMPORARY =
      Pattern.compile(
          "\\..*|~\\$.*|.*~|_temporary|.*_\\$folder\\$|thumbs\\.db|desktop\\.ini"
              + "|.*\\.(tmp|temp|part|partial|filepart|crdownload|swp|inprogress|_copying_)",
          Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

  private static final Pattern WHILE_WRITTEN = Pattern.compile("\\.[0-9a-f-]{36}\\.tmp");

  private Names() {}

  /** A name beside a file's own, which it has until Sluice has written all of it. */
  static String whileWritten(String path) {
    return child(parent(path), "." + UUID.randomUUID() + ".tmp");
  }

  static boolean isHalfWritten(String path) {
    return WHILE_WRITTEN.matcher(last(path)).matches();
  }

  static String child(String folder, String name) {
    return folder.isEmpty() ? name : folder + "/" + name;
  }

  static String parent(String path) {
    return path.substring(0, Math.max(0, path.lastIndexOf('/')));
  }

  static String last(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  static String below(String folder, String path) {
    return folder.isEmpty() ? path : path.substring(folder.length() + 1);
  }

  /**
   * Whether the file, or a folder above it, is hidden or has a name that uploaders use meanwhile.
   */
  static boolean isTemporary(String path) {
    return steps(path).anyMatch(step -> TEMPORARY.matcher(step).matches());
  }

  /** A name from outside, refused unless it stays inside whatever folder it is put in. */
  static String inside(String name) {
    if (name.indexOf(0) >= 0
        || steps(name.replace('\\', '/'))
            .anyMatch(step -> step.isEmpty() || step.equals(".") || step.equals(".."))) {
      throw new SluiceException(
          SluiceException.Kind.REFUSED,
          "\""
              + Printable.of(name)
              + "\" cannot name a file: use a relative path with no empty, . or .. step.",
          null);
    }
    return name;
  }

  private static Stream<String> steps(String path) {
    return Arrays.stream(path.split("/", -1));
  }
}
