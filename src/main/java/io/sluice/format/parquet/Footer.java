package io.sluice.format.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sluice.format.Records;
import io.sluice.format.Refusal;
import io.sluice.format.container.Foreign;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.schema.MessageType;

/** What the end of a Parquet file says about the rest. */
public record Footer(MessageType schema, List<RowGroup> rowGroups, long rows) {
  private static final String MAGIC = "PAR1";
  private static final int TAIL_BYTES = Integer.BYTES + MAGIC.length();

  /** A parsed footer takes several times its size in memory. */
  private static final int MAX_BYTES = 16 << 20;

  private static final int MAX_DEPTH = 200;

  /** A header of delimited text may start with the same four letters, but holds no NUL. */
  public static boolean startsParquet(String text) {
    return text.startsWith(MAGIC)
        && (text.equals(MAGIC) || text.charAt(MAGIC.length()) == 0x15 || text.indexOf(0) >= 0);
  }

  /**
   * Reads the footer and nothing else.
   *
   * @throws Refusal if there is none, or it is damaged or encrypted
   */
  public static Footer read(String file, long size, Ranges ranges) throws IOException {
    byte[] tail =
        size < TAIL_BYTES + MAGIC.length()
            ? new byte[TAIL_BYTES]
            : ranges.read(size - TAIL_BYTES, TAIL_BYTES);
    if (!new String(tail, ISO_8859_1).endsWith(MAGIC)) {
      throw Refusal.of(
              file,
              0,
              "cut-off",
              "the Parquet file has no footer at its end",
              "Send the whole file again.")
          .unfinished();
    }
    int length = ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt();
    if (length < 0 || length > size - TAIL_BYTES) {
      throw damaged(file, "its footer is longer than the file");
    }
    if (length > MAX_BYTES) {
      throw tooLarge(file, "its footer is over 16 MiB", "Write it with fewer, larger row groups.");
    }
    byte[] bytes = ranges.read(size - TAIL_BYTES - length, length);
    try {
      return parse(file, Util.readFileMetaData(new ByteArrayInputStream(bytes), length));
    } catch (Refusal e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw damaged(file, "its footer cannot be parsed");
    }
  }

  private static Footer parse(String file, FileMetaData metadata) throws IOException {
    if (metadata.isSetEncryption_algorithm()) {
      throw Foreign.ENCRYPTED_PARQUET.refusal(file);
    }
    if (depthOf(metadata.getSchema()) > MAX_DEPTH) {
      throw tooLarge(
          file, "its columns are nested more than " + MAX_DEPTH + " deep", "Flatten them.");
    }
    List<RowGroup> rowGroups =
        metadata.getRow_groups().stream().filter(group -> group.getNum_rows() != 0).toList();
    if (rowGroups.stream().anyMatch(group -> group.getNum_rows() < 0)
        || rowGroups.stream().mapToLong(RowGroup::getNum_rows).sum() != metadata.getNum_rows()) {
      throw damaged(
          file, "its row groups do not add up to its " + metadata.getNum_rows() + " rows");
    }
    MessageType schema =
        new ParquetMetadataConverter()
            .fromParquetMetadata(metadata.setRow_groups(List.of()))
            .getFileMetaData()
            .getSchema();
    if (schema.getFieldCount() == 0) {
      throw Refusal.of(
          file,
          0,
          "empty-file",
          "the Parquet file has no columns",
          "Send it again with its content.");
    }
    if (schema.getFieldCount() > Records.MAX_COLUMNS) {
      throw Records.tooManyColumns(file, 0);
    }
    return new Footer(schema, rowGroups, metadata.getNum_rows());
  }

  /** The library recurses over the schema, so this must not. */
  private static int depthOf(List<SchemaElement> schema) {
    Deque<Integer> childrenLeft = new ArrayDeque<>();
    int deepest = 0;
    for (SchemaElement element : schema) {
      childrenLeft.push(element.getNum_children());
      deepest = Math.max(deepest, childrenLeft.size());
      while (!childrenLeft.isEmpty() && childrenLeft.element() <= 0) {
        childrenLeft.pop();
      }
      if (!childrenLeft.isEmpty()) {
        childrenLeft.push(childrenLeft.pop() - 1);
      }
    }
    return deepest;
  }

  static Refusal damaged(String file, String detail) {
    return Refusal.of(
        file,
        0,
        "damaged",
        "the Parquet file is damaged: " + detail,
        "Write the file again, and transfer it in binary mode.");
  }

  static Refusal tooLarge(String file, String detail, String fix) {
    return Refusal.of(file, 0, "parquet-limit", "the Parquet file is past a limit: " + detail, fix);
  }
}
