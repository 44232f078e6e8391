package io.sluice.format.parquet;

import io.sluice.format.Block;
import io.sluice.format.Layout;
import io.sluice.format.RecordReader;
import io.sluice.format.Records;
import io.sluice.format.Refusal;
import io.sluice.format.Scratch;
import io.sluice.schema.ColumnType;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Hands out a Parquet file's row groups as blocks, which workers read side by side. */
public final class ParquetReader implements RecordReader {
  private final String file;
  private final FileChannel channel;
  private final long size;
  private final Footer footer;
  private final PageMemory memory;
  private final List<ColumnDescriptor> leaves = new ArrayList<>();
  private final List<Shape> fields;
  private final List<Scalar> scalars;
  private final Layout layout;
  private int nextGroup;
  private long nextRow = 1;

  /** Reads a file where it lies. */
  public static ParquetReader open(String name, Path path) throws IOException {
    return open(name, FileChannel.open(path), null, PageMemory.SHARED);
  }

  /** Copies a stream to scratch disk first, because the footer is needed before the rows. */
  public static ParquetReader spool(String name, InputStream content, Path scratch)
      throws IOException {
    FileChannel copy =
        FileChannel.open(
            Scratch.newFile(scratch, ".parquet"),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    return open(name, copy, content, PageMemory.SHARED);
  }

  static ParquetReader open(
      String name, FileChannel channel, @Nullable InputStream content, PageMemory memory)
      throws IOException {
    try {
      if (content != null) {
        content.transferTo(Channels.newOutputStream(channel));
      }
      return new ParquetReader(name, channel, memory);
    } catch (IOException e) {
      channel.close();
      // This machine's disk failed, which is no fault of the file's.
      throw new UncheckedIOException(name + ": " + e.getMessage(), e);
    } catch (RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  private ParquetReader(String file, FileChannel channel, PageMemory memory) throws IOException {
    this.file = file;
    this.channel = channel;
    this.size = channel.size();
    this.memory = memory;
    this.footer = Footer.read(file, size, Ranges.of(channel));
    try {
      this.fields = Shape.fieldsOf(file, footer.schema(), leaves);
      this.scalars = leaves.stream().map(leaf -> Scalar.of(leaf.getPrimitiveType())).toList();
    } catch (IllegalArgumentException e) {
      throw Footer.damaged(file, "its schema is not valid");
    }
    Map<String, ColumnType> types = new HashMap<>();
    footer
        .schema()
        .getFields()
        .forEach(field -> typeOf(field).ifPresent(type -> types.put(field.getName(), type)));
    this.layout =
        Layout.declared(
            file,
            "Parquet, " + fields.size() + " columns, " + footer.rowGroups().size() + " row groups",
            fields.stream().map(Shape::name).toList(),
            types);
  }

  /** The Redshift type that holds every value of a field, where the schema alone tells. */
  public static Optional<ColumnType> typeOf(Type field) {
    return field.isPrimitive() && !field.isRepetition(Type.Repetition.REPEATED)
        ? Scalar.of(field.asPrimitiveType()).type()
        : Optional.of(ColumnType.of(ColumnType.Kind.SUPER));
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public @Nullable Block next() {
    if (nextGroup == footer.rowGroups().size()) {
      return null;
    }
    Block block = new RowGroupBlock(footer.rowGroups().get(nextGroup++), nextRow);
    nextRow += block.storedRows();
    return block;
  }

  private Pages pages(ColumnChunk chunk) {
    if (chunk.isSetFile_path() && !chunk.getFile_path().isEmpty()) {
      throw Refusal.of(
          file,
          0,
          "unsupported-format",
          "the Parquet file only describes other files",
          "Leave summary files such as _metadata out of the feed.");
    }
    ColumnMetaData column = chunk.getMeta_data();
    if (!PageCodecs.reads(column.getCodec())) {
      throw Refusal.of(
          file,
          0,
          "unsupported-format",
          "the Parquet pages are compressed with " + column.getCodec(),
          "Write it with snappy, zstd, gzip or lz4.");
    }
    return new Pages(Ranges.of(channel), size, column);
  }

  /** The library meets damage with exceptions of every kind. */
  private RuntimeException asRefusal(RuntimeException failure) {
    if (failure instanceof Refusal || failure instanceof UncheckedIOException) {
      return failure;
    }
    return Footer.damaged(
        file,
        failure instanceof IllegalArgumentException && failure.getMessage() != null
            ? failure.getMessage()
            : "its pages cannot be decoded");
  }

  @Override
  public OptionalLong statedRows() {
    return OptionalLong.of(footer.rows());
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private final class RowGroupBlock implements Block {
    private final RowGroup group;
    private final long endRow;
    private long row;
    private long reserved;
    private @Nullable Rows rows;

    RowGroupBlock(RowGroup group, long firstRow) {
      this.group = group;
      this.row = firstRow;
      this.endRow = firstRow + group.getNum_rows();
    }

    @Override
    public boolean fill(Records records) throws IOException {
      try {
        if (rows == null) {
          reserveMemory();
          rows = open();
        }
        row = rows.readInto(records, row, endRow);
        return row < endRow;
      } catch (RuntimeException e) {
        throw asRefusal(e);
      }
    }

    private void reserveMemory() throws InterruptedIOException {
      LongSummaryStatistics columns =
          group.getColumns().stream()
              .mapToLong(chunk -> pages(chunk).measure())
              .summaryStatistics();
      // While a column turns its page, it also holds the next one, packed and unpacked.
      long needed = columns.getSum() + 2 * columns.getMax();
      if (needed > memory.capacity()) {
        throw Footer.tooLarge(
            file,
            "its pages need " + (needed >> 20) + " MB at once, over half of the Java heap",
            "Write it with smaller pages or row groups, or raise -Xmx.");
      }
      memory.reserve(needed);
      reserved = needed;
    }

    private Rows open() throws IOException {
      List<Leaf> columns = new ArrayList<>();
      for (ColumnDescriptor leaf : leaves) {
        Pages pages = pages(group.getColumns().get(columns.size()));
        long values = pages.getTotalValueCount();
        if (leaf.getMaxRepetitionLevel() == 0 ? values != storedRows() : values < storedRows()) {
          throw Footer.damaged(
              file, "a column has " + values + " values for " + storedRows() + " rows");
        }
        columns.add(new Leaf(leaf, pages, scalars.get(columns.size())));
      }
      return new Rows(file, fields, columns);
    }

    @Override
    public long storedBytes() {
      return (long) Math.ceil((double) size * storedRows() / footer.rows());
    }

    @Override
    public long storedRows() {
      return group.getNum_rows();
    }

    @Override
    public void close() {
      rows = null;
      memory.release(reserved);
    }
  }
}
