package io.sluice.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.settings.Form;
import io.sluice.settings.Section;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * How a feed's files are written.
 *
 * @param columns the names of a file that has no header; empty if it has one
 * @param skipLeading if empty, title rows are recognised
 * @param skipTrailing if empty, a row of totals at the end is refused
 */
public record FormatSettings(
    Format format,
    Charset encoding,
    Optional<Character> delimiter,
    Optional<Character> quote,
    Optional<Character> escape,
    List<String> columns,
    Optional<Integer> skipLeading,
    Optional<Integer> skipTrailing,
    Optional<Pattern> trailer) {

  /** The kinds of file, once they are unpacked. */
  public enum Format {
    AUTO,
    DELIMITED,
    JSON,
    PARQUET
  }

  private static final Form<Optional<Character>> CHARACTER_OR_NONE =
      new Form<>(
          Form.TEXT
              .reader()
              .andThen(
                  text -> text.equals("none") ? Optional.empty() : Optional.of(character(text))),
          character -> character.map(String::valueOf).orElse("none"),
          Form.TEXT.schema());

  public static FormatSettings read(Section feed) {
    Section skip = feed.section("skip");
    FormatSettings settings =
        new FormatSettings(
            feed.get(
                "format",
                Form.oneOf(Format.class),
                Format.AUTO,
                "The kind of file; auto tells by its content and name."),
            feed.get(
                "encoding",
                Form.parsed(FormatSettings::charset),
                UTF_8,
                "The encoding of text files that have no byte order mark."),
            feed.optional(
                "delimiter",
                Form.parsed(FormatSettings::character),
                "The character between fields, or tab; comma, semicolon, tab and pipe are found without it."),
            feed.get(
                "quote",
                CHARACTER_OR_NONE,
                Optional.of('"'),
                "The character around fields that hold a delimiter or a line break, or none."),
            feed.get(
                "escape",
                CHARACTER_OR_NONE,
                Optional.empty(),
                "The character that makes the next one plain text, such as a backslash, or none."),
            feed.get(
                "columns",
                Form.TEXT.list(),
                List.of(),
                "The column names, in order, of delimited files that have no header."),
            skip.optional(
                "leading",
                Form.whole(0, 1000),
                "The number of lines above the header; without it, title rows are recognised."),
            skip.optional(
                "trailing",
                Form.whole(0, 1000),
                "The number of lines below the data, not counting blank lines and the trailer."),
            feed.optional(
                "trailer",
                Form.parsed(FormatSettings::trailer),
                "A regular expression for the last line, whose groups (?<rows>...) and (?<checksum>...) must agree with the file."));
    if (settings.delimiter.isPresent()
        && (settings.delimiter.equals(settings.quote)
            || settings.delimiter.equals(settings.escape))) {
      feed.refuse("delimiter", "must differ from quote and escape");
    }
    if (settings.format == Format.JSON || settings.format == Format.PARQUET) {
      for (String key : List.of("delimiter", "quote", "escape", "columns", "skip", "trailer")) {
        if (feed.has(key)) {
          feed.refuse(
              key, "is for delimited text, but format is " + Form.spelling(settings.format));
        }
      }
    }
    return settings;
  }

  private static Character character(String text) {
    if (text.equalsIgnoreCase("tab") || text.equals("\\t")) {
      return '\t';
    }
    char first = text.isEmpty() ? 0 : text.charAt(0);
    if (text.length() != 1 || first == 0 || first > 127 || first == '\n' || first == '\r') {
      throw new IllegalArgumentException("expected one ASCII character, or tab");
    }
    return first;
  }

  private static Charset charset(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "expected an encoding such as UTF-8, windows-1252 or UTF-16LE", e);
    }
  }

  private static Pattern trailer(String expression) {
    try {
      return Pattern.compile(expression);
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException("expected a regular expression: " + e.getDescription(), e);
    }
  }
}
