package io.sluice.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.schema.Findings.Change;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.HexFormat;

/** Fits values to the types that hold text, JSON or bytes. */
final class TextConversion {
  private final ValueSettings settings;
  private final Findings findings;

  TextConversion(ValueSettings settings, Findings findings) {
    this.settings = settings;
    this.findings = findings;
  }

  /** The cell to load, which is the same one if the value is refused. */
  long fit(Cells cells, long cell, ColumnType type, int row) {
    if (Cells.isNull(cell)) {
      return cell;
    }
    return switch (type.kind()) {
      case SUPER -> json(cells, cell, row);
      case VARBYTE -> hex(cells, cell, type, row);
      default ->
          Cells.kind(cell) == ValueKind.BINARY
              ? decoded(cells, cell, type, row)
              : text(cells, cell, type, row);
    };
  }

  private long text(Cells cells, long cell, ColumnType type, int row) {
    int start = Cells.start(cell);
    int length = Cells.length(cell);
    if (type.kind() == ColumnType.Kind.CHAR
        && !Words.isAscii(cells.bytes(), start, start + length)) {
      return refuse(row, cell, "not-ascii", type + " holds only ASCII", "Use a VARCHAR column.");
    }
    if (length <= type.size()) {
      return cell;
    }
    if (!settings.cut()) {
      return tooLong(row, cell, length, type, "Shorten the value, or set cut.");
    }
    int kept = type.size();
    while (kept > 0 && (cells.bytes()[start + kept] & 0xC0) == 0x80) {
      kept--;
    }
    findings.count(Change.CUT, 1);
    return Cells.cell(ValueKind.TEXT, start, kept);
  }

  /** Older Parquet writers do not say that their bytes are text. */
  private long decoded(Cells cells, long cell, ColumnType type, int row) {
    try {
      String text =
          UTF_8
              .newDecoder()
              .decode(ByteBuffer.wrap(HexFormat.of().parseHex(cells.text(cell))))
              .toString();
      return text.indexOf(0) < 0
          ? text(cells, cells.store(ValueKind.TEXT, text), type, row)
          : notText(row, cell);
    } catch (CharacterCodingException e) {
      return notText(row, cell);
    }
  }

  private long notText(int row, long cell) {
    return refuse(
        row,
        cell,
        "wrong-type",
        "the bytes are not UTF-8 text",
        "Load them into a VARBYTE column.");
  }

  private long json(Cells cells, long cell, int row) {
    ValueKind kind = Cells.kind(cell);
    if (kind == ValueKind.TEXT || kind == ValueKind.BINARY) {
      return cells.store(ValueKind.NESTED, JsonText.quoted(cells.text(cell)));
    }
    return JsonText.isValid(cells.bytes(), Cells.start(cell), Cells.length(cell))
        ? cell
        : refuse(
            row,
            cell,
            "not-json",
            "a SUPER column takes JSON, and this is not one JSON value",
            "Correct it; in JSON, text has double quotes around it.");
  }

  private long hex(Cells cells, long cell, ColumnType type, int row) {
    byte[] bytes = cells.bytes();
    int start = Cells.start(cell);
    int end = start + Cells.length(cell);
    if (end - start >= 2
        && (bytes[start] == '\\' || bytes[start] == '0')
        && bytes[start + 1] == 'x') {
      start += 2;
    }
    boolean hex = (end - start) % 2 == 0;
    for (int at = start; hex && at < end; at++) {
      hex = HexFormat.isHexDigit(bytes[at]);
    }
    if (!hex) {
      return refuse(
          row,
          cell,
          "not-hex",
          "a VARBYTE column takes pairs of hex digits",
          "Write the bytes in hex, or use a VARCHAR column.");
    }
    if ((end - start) / 2 > type.size()) {
      return tooLong(row, cell, (end - start) / 2, type, "Give the column a larger size.");
    }
    if (start == end) {
      // COPY has no spelling for no bytes at all.
      findings.count(Change.NULLED, 1);
      return Cells.NULL;
    }
    return Cells.cell(Cells.kind(cell), start, end - start);
  }

  private long tooLong(int row, long cell, int length, ColumnType type, String fix) {
    return refuse(
        row,
        cell,
        Misfit.TOO_LONG,
        "the value has " + length + " bytes, but " + type + " holds " + type.size(),
        fix);
  }

  private long refuse(int row, long cell, String cause, String reason, String fix) {
    findings.refuse(row, new Misfit(cause, reason, fix));
    return cell;
  }
}
