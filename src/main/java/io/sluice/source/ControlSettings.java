package io.sluice.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.model.Control;
import io.sluice.model.Fault;
import io.sluice.settings.Form;
import io.sluice.settings.Section;
import io.sluice.settings.Units;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * The sender's control file, and how to find the totals in it.
 *
 * @param patience how long a file waits for its partner
 */
public record ControlSettings(
    Optional<Companion> file,
    Optional<Pattern> rows,
    Optional<Pattern> checksum,
    Duration patience) {
  private static final int MAX_BYTES = 1 << 20;

  static ControlSettings read(Section control, boolean grouped) {
    Form<Pattern> pattern = Form.parsed(ControlSettings::pattern);
    Form<Companion> file = Form.parsed(grouped ? Companion::ofGroup : Companion::parse);
    ControlSettings settings =
        new ControlSettings(
            control.optional(
                "file",
                file,
                "The control file of a data file, such as \"{stem}.ctl\", or its plain name in a marked group."),
            control.optional(
                "rows",
                pattern,
                "A regular expression whose one group finds the row count in the control file."),
            control.optional(
                "checksum",
                pattern,
                "A regular expression whose one group finds the MD5, SHA-1 or SHA-256 in the control file."),
            control.get(
                "wait",
                Form.DURATION,
                Duration.ofHours(1),
                "How long a data file or control file waits for its partner before it is a dead letter."));
    if (control.has("file") != (control.has("rows") || control.has("checksum"))) {
      control.refuse("file", "goes together with control.rows or control.checksum");
    }
    if (grouped && control.has("checksum")) {
      control.refuse("checksum", "is of one file, so it cannot be used with ready.groupMarker");
    }
    return settings;
  }

  private static Pattern pattern(String text) {
    Pattern pattern;
    try {
      pattern = Pattern.compile(text, Pattern.MULTILINE);
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException("expected a regular expression: " + e.getDescription(), e);
    }
    if (pattern.matcher("").groupCount() != 1) {
      throw new IllegalArgumentException("expected one group in brackets, as in rows=(\\d+)");
    }
    return pattern;
  }

  /** What a control file says. */
  Control totalsIn(Storage storage, Entry control, String dataName) {
    String name = file.map(companion -> companion.of(dataName)).orElse(control.path());
    if (control.bytes() > MAX_BYTES) {
      return unreadable(name, "is larger than 1MB", "control.file");
    }
    String text = new String(storage.read(control), UTF_8).replace("\uFEFF", "");
    Optional<String> count = find(rows, text, "\\d{1,18}");
    if (rows.isPresent() && count.isEmpty()) {
      return unreadable(name, "has no row count that matches " + rows.get(), "control.rows");
    }
    Optional<String> sum = find(checksum, text, "\\p{XDigit}{32}|\\p{XDigit}{40}|\\p{XDigit}{64}");
    if (checksum.isPresent() && sum.isEmpty()) {
      return unreadable(
          name, "has no MD5, SHA-1 or SHA-256 that matches " + checksum.get(), "control.checksum");
    }
    return new Control.Totals(
        name,
        count.stream().mapToLong(Long::parseLong).findFirst(),
        sum.map(hex -> hex.toLowerCase(Locale.ROOT)));
  }

  /** What to say of a file that came without its partner. */
  Control withoutPartner(String name, int attempt) {
    if (file.isEmpty()) {
      return new Control.None();
    }
    String late = " did not come within " + Units.duration(patience);
    if (file.get().matches(name)) {
      return new Control.Broken(
          Fault.ofFile(
              name,
              "data-file-missing",
              "the data file of this control file" + late,
              "Ask the sender for both files, or raise control.wait."));
    }
    return attempt > 1
        ? new Control.None()
        : new Control.Broken(
            Fault.ofFile(
                name,
                "control-file-missing",
                "its control file " + file.get().of(name) + late,
                "Ask the sender for both files, or replay this one to load it unchecked."));
  }

  private static Optional<String> find(Optional<Pattern> pattern, String text, String shape) {
    return pattern
        .map(wanted -> wanted.matcher(text))
        .filter(Matcher::find)
        .map(found -> found.group(1))
        .map(String::strip)
        .filter(value -> value.matches(shape));
  }

  private static Control unreadable(String name, String reason, String setting) {
    return new Control.Broken(
        Fault.ofFile(
            name,
            "control-file-unreadable",
            "the control file " + reason,
            "Correct the control file or " + setting + "."));
  }
}
