package io.sluice.format.container;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** An entry's path is the sender's text: it is shown and compared, and never opened. */
final class EntryNames {
  private static final Pattern SEPARATOR = Pattern.compile("[/\\\\]");
  private static final Pattern CONTROL = Pattern.compile("\\p{Cntrl}");
  private static final Set<String> LITTER =
      Set.of("__macosx", ".ds_store", "thumbs.db", "desktop.ini");
  private static final int MAX_SHOWN = 500;

  private EntryNames() {}

  /** Folders, and what macOS and Windows add to an archive unasked. */
  static boolean isIgnored(String path) {
    return path.endsWith("/")
        || path.endsWith("\\")
        || SEPARATOR
            .splitAsStream(path)
            .anyMatch(
                part -> part.startsWith("._") || LITTER.contains(part.toLowerCase(Locale.ROOT)));
  }

  /** The entry as reports name it, such as {@code orders.zip/2024/march.csv}. */
  static String label(String archive, String path) {
    String shown = path.substring(Math.max(0, path.length() - MAX_SHOWN));
    return SEPARATOR
        .splitAsStream(CONTROL.matcher(shown).replaceAll("?"))
        .filter(part -> !part.isEmpty() && !part.equals(".") && !part.equals(".."))
        .collect(joining("/", archive + "/", ""));
  }
}
