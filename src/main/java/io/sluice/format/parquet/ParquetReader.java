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
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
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
  private final long memory;
  private final List<ColumnDescriptor> leaves = new ArrayList<>();
  private final List<Shape> fields;
  private final List<Scalar> scalars;
  private final Layout layout;
  private int nextGroup;
  private long nextRow = 1;

  /** Reads a file where it lies. */
  public static ParquetReader open(String name, Path path) throws IOException {
    return open(name, FileChannel.open(path), null, Runtime.getRuntime().maxMemory() / 2);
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
    return open(name, copy, content, Runtime.getRuntime().maxMemory() / 2);
  }

  static ParquetReader open(
      String name, FileChannel channel, @Nullable InputStream content, long memory)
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

  private ParquetReader(String file, FileChannel channel, long memory) throws IOException {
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
    List<RowGroup> groups = footer.rowGroups();
    if (nextGroup == groups.size()) {
      return null;
    }
    // Row groups with pages too large for every worker to hold one are read in turn by one worker.
    int first = nextGroup;
    int workers = Runtime.getRuntime().availableProcessors();
    if (memoryFor(groups.get(nextGroup++)) > memory / workers) {
      groups.subList(nextGroup, groups.size()).forEach(group -> memoryFor(group));
      nextGroup = groups.size();
    }
    Block block = new RowGroups(groups.subList(first, nextGroup), nextRow);
    nextRow += block.storedRows();
    return block;
  }

  private long memoryFor(RowGroup group) {
    long needed;
    try {
      needed =
          IntStream.range(0, leaves.size())
              .mapToLong(leaf -> pages(group.getColumns().get(leaf)).measure())
              .sum();
    } catch (RuntimeException e) {
      throw asRefusal(e);
    }
    if (needed > memory) {
      throw Footer.tooLarge(
          file,
          "one page of each column takes " + (needed >> 20) + " MB, over half of the Java heap",
          "Write it with smaller pages or row groups, or raise -Xmx.");
    }
    return needed;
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

  private final class RowGroups implements Block {
    private final List<RowGroup> groups;
    private int opened;
    private long row;
    private long rowsLeft;
    private @Nullable Rows rows;

    RowGroups(List<RowGroup> groups, long firstRow) {
      this.groups = groups;
      this.row = firstRow;
    }

    @Override
    public boolean fill(Records records) throws IOException {
      try {
        Rows current = rows != null ? rows : open(groups.get(opened++));
        for (; rowsLeft > 0 && !records.isFull(); rowsLeft--) {
          current.readInto(records, row++);
        }
        rows = rowsLeft > 0 ? current : null;
        return rowsLeft > 0 || opened < groups.size();
      } catch (RuntimeException e) {
        throw asRefusal(e);
      }
    }

    private Rows open(RowGroup group) throws IOException {
      rowsLeft = group.getNum_rows();
      List<Leaf> columns = new ArrayList<>();
      for (ColumnDescriptor leaf : leaves) {
        Pages pages = pages(group.getColumns().get(columns.size()));
        long values = pages.getTotalValueCount();
        if (leaf.getMaxRepetitionLevel() == 0 ? values != rowsLeft : values < rowsLeft) {
          throw Footer.damaged(
              file, "a column has " + values + " values for " + rowsLeft + " rows");
        }
        columns.add(new Leaf(leaf, pages, scalars.get(columns.size())));
      }
      return new Rows(file, fields, columns);
    }

    @Override
    public long storedBytes() {
      return size * storedRows() / footer.rows();
    }

    @Override
    public long storedRows() {
      return groups.stream().mapToLong(RowGroup::getNum_rows).sum();
    }
  }
}
