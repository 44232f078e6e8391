package io.sluice.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.base.ParserBase;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.sluice.format.Refusal;
import io.sluice.schema.Misfit;
import java.io.IOException;
import java.io.InputStream;

/** Jackson as Sluice sets it up, and its complaints in Sluice's words. */
final class Json {
  /** Redshift's limit for a SUPER value. */
  static final int MAX_DEPTH = 1000;

  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          // Python writes NaN and Infinity. The column's type decides whether they fit.
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
          .build();

  private Json() {}

  static ParserBase parser(byte[] bytes, int from, int to) throws IOException {
    return (ParserBase) FACTORY.createParser(bytes, from, to - from);
  }

  static ParserBase parser(InputStream utf8) throws IOException {
    return (ParserBase) FACTORY.createParser(utf8);
  }

  /** How far the current token's first byte is from the start of the parser's input. */
  static long offset(ParserBase parser) {
    return parser.getTokenCharacterOffset() - 1;
  }

  static Misfit misfit(JsonProcessingException failure) {
    // What follows these marks is advice for programmers.
    String detail =
        failure
            .getOriginalMessage()
            .replaceFirst(
                "(?s)(, from `| \\(JSON String| \\(start marker| \\(for \\w+ starting|: enable `|: maybe a| \\(not recognized as one).*",
                "");
    if (failure instanceof StreamConstraintsException) {
      return new Misfit("json-limit", detail + ")", "Flatten or shorten the value.");
    }
    return detail.startsWith("Duplicate field")
        ? duplicateKey(detail.substring(detail.indexOf('\'') + 1, detail.length() - 1))
        : malformed(detail);
  }

  static Misfit malformed(String detail) {
    return new Misfit(
        "bad-json",
        "not valid JSON: " + detail,
        "Correct it. JSON has no comments or trailing commas, and JSON Lines has one whole object a line.");
  }

  static Misfit duplicateKey(String key) {
    return new Misfit(
        "duplicate-key",
        "the key \"" + key + "\" appears twice in one object",
        "Remove or rename one of the two.");
  }

  static Refusal tooLong(String file, long line) {
    return Refusal.of(
        file,
        line,
        "record-too-long",
        "the record is longer than 4 MiB, which is Redshift's limit",
        "If one object wraps the records, send the array in it alone.");
  }
}
