package io.sluice.format.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.sluice.format.Checksums;
import io.sluice.format.Refusal;
import io.sluice.format.Text;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The last line of a file, in which the sender states its rows or the checksum of all above. */
final class Trailer {
  private final String file;
  private final Pattern pattern;
  private final Text text;
  private final List<MessageDigest> digests = new ArrayList<>();
  private OptionalLong rows = OptionalLong.empty();

  Trailer(String file, Pattern pattern, Text text) {
    this.file = file;
    this.pattern = pattern;
    this.text = text;
    if (hasGroup("checksum")) {
      // Only the checksum's length tells its kind, and it comes last.
      digests.addAll(Checksums.all());
      byte[] mark = (text.hasByteOrderMark() ? "\uFEFF" : "").getBytes(UTF_8);
      passed(mark, mark.length);
    }
  }

  /** Takes note of text above the trailer. */
  void passed(byte[] utf8, int length) {
    for (MessageDigest digest : digests) {
      digest.update(Text.restored(utf8, length, text.charset()));
    }
  }

  void check(String lastLine, long line) {
    Matcher found = pattern.matcher(lastLine.strip());
    if (!found.matches()) {
      throw Refusal.of(
              file,
              line,
              "no-trailer",
              "the last line does not match the trailer " + pattern,
              "Send the whole file again, or correct the setting trailer.")
          .unfinished();
    }
    if (hasGroup("rows")) {
      String stated = requireNonNullElse(found.group("rows"), "").strip();
      try {
        rows = OptionalLong.of(Long.parseLong(stated));
      } catch (NumberFormatException e) {
        throw Refusal.of(
            file,
            line,
            "bad-trailer",
            "the trailer's row count is not a number",
            "Correct the group rows in the setting trailer.");
      }
    }
    if (hasGroup("checksum")) {
      String stated = requireNonNullElse(found.group("checksum"), "");
      if (digests.stream().map(Checksums::hex).noneMatch(stated::equalsIgnoreCase)) {
        throw Refusal.of(
            file,
            line,
            "checksum-mismatch",
            "the trailer's checksum is not the MD5, SHA-1 or SHA-256 of the bytes above it",
            "Ask the sender for the file again.");
      }
    }
  }

  OptionalLong rows() {
    return rows;
  }

  private boolean hasGroup(String name) {
    return pattern.pattern().contains("(?<" + name + ">");
  }
}
