package io.sluice.format.parquet;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * The pages of one column in one row group, fetched as they are needed. The library's own file
 * reader holds a whole row group in memory. A failure to read the file is an {@link
 * UncheckedIOException}; any other exception means that the file is damaged.
 */
final class Pages implements PageReader {
  private static final int FIRST_LOOK = 256;
  private static final int MAX_HEADER_BYTES = 16 << 20;

  /** What each entry of a dictionary takes beside its bytes, once it is decoded and spelled. */
  private static final int DICTIONARY_ENTRY_BYTES = 64;

  private final Ranges file;
  private final ColumnMetaData chunk;
  private final long end;
  private long position;
  private int dictionarySize;
  private boolean usesDictionary;

  Pages(Ranges file, long fileBytes, ColumnMetaData chunk) {
    this.file = file;
    this.chunk = chunk;
    this.end = fileBytes;
    long dictionary = chunk.getDictionary_page_offset();
    long data = chunk.getData_page_offset();
    this.position = dictionary > 0 && dictionary < data ? dictionary : data;
  }

  /** Walks the page headers, and gives the most memory that reading this column takes at once. */
  long measure() {
    long dictionary = 0;
    long largest = 0;
    for (long values = 0; values < chunk.getNum_values(); ) {
      PageHeader header = nextHeader();
      position += header.getCompressed_page_size();
      long size = Math.max(header.getUncompressed_page_size(), header.getCompressed_page_size());
      if (header.getType() == PageType.DICTIONARY_PAGE) {
        dictionary =
            size
                + (long) DICTIONARY_ENTRY_BYTES
                    * Math.abs(header.getDictionary_page_header().getNum_values());
      } else {
        largest = Math.max(largest, size);
        values += header.isSetData_page_header() ? header.getData_page_header().getNum_values() : 0;
        values +=
            header.isSetData_page_header_v2() ? header.getData_page_header_v2().getNum_values() : 0;
      }
    }
    return dictionary + largest;
  }

  @Override
  public long getTotalValueCount() {
    return chunk.getNum_values();
  }

  @Override
  public @Nullable DictionaryPage readDictionaryPage() {
    long start = position;
    PageHeader header = nextHeader();
    if (header.getType() != PageType.DICTIONARY_PAGE) {
      position = start;
      return null;
    }
    DictionaryPageHeader page = header.getDictionary_page_header();
    dictionarySize = page.getNum_values();
    return new DictionaryPage(whole(header), page.getNum_values(), encoding(page.getEncoding()));
  }

  @Override
  public DataPage readPage() {
    PageHeader header = nextHeader();
    while (header.getType() == PageType.INDEX_PAGE) {
      position += header.getCompressed_page_size();
      header = nextHeader();
    }
    if (header.getType() == PageType.DATA_PAGE_V2) {
      return secondVersion(header);
    }
    DataPageHeader page = header.getData_page_header();
    usesDictionary = encoding(page.getEncoding()).usesDictionary();
    return new DataPageV1(
        whole(header),
        page.getNum_values(),
        header.getUncompressed_page_size(),
        null,
        encoding(page.getRepetition_level_encoding()),
        encoding(page.getDefinition_level_encoding()),
        encoding(page.getEncoding()));
  }

  int dictionarySize() {
    return dictionarySize;
  }

  /** Whether the page that is being read holds dictionary entries' numbers in place of values. */
  boolean usesDictionary() {
    return usesDictionary;
  }

  /** Here the levels come first, and are never compressed. */
  private DataPage secondVersion(PageHeader header) {
    DataPageHeaderV2 page = header.getData_page_header_v2();
    usesDictionary = encoding(page.getEncoding()).usesDictionary();
    int repetitions = page.getRepetition_levels_byte_length();
    int definitions = page.getDefinition_levels_byte_length();
    int levels = repetitions + definitions;
    byte[] body = body(header);
    Objects.checkFromIndexSize(repetitions, definitions, body.length);
    CompressionCodec codec =
        page.isIs_compressed() ? chunk.getCodec() : CompressionCodec.UNCOMPRESSED;
    return DataPageV2.uncompressed(
        page.getNum_rows(),
        page.getNum_nulls(),
        page.getNum_values(),
        BytesInput.from(body, 0, repetitions),
        BytesInput.from(body, repetitions, definitions),
        encoding(page.getEncoding()),
        decompressed(codec, body, levels, header.getUncompressed_page_size() - levels),
        null);
  }

  private BytesInput whole(PageHeader header) {
    return decompressed(chunk.getCodec(), body(header), 0, header.getUncompressed_page_size());
  }

  private static BytesInput decompressed(CompressionCodec codec, byte[] body, int from, int size) {
    try {
      return BytesInput.from(ByteBuffer.wrap(PageCodecs.decompress(codec, body, from, size)));
    } catch (IOException e) {
      throw new IllegalArgumentException("a page cannot be decompressed", e);
    }
  }

  private byte[] body(PageHeader header) {
    byte[] body = read(header.getCompressed_page_size());
    position += body.length;
    if (header.isSetCrc()) {
      CRC32 crc = new CRC32();
      crc.update(body);
      if ((int) crc.getValue() != header.getCrc()) {
        throw new IllegalArgumentException("a page fails its checksum");
      }
    }
    return body;
  }

  /** A header does not state its own length, and statistics can make it long. */
  private PageHeader nextHeader() {
    for (int look = FIRST_LOOK; ; look *= 16) {
      byte[] bytes = read((int) Math.min(look, end - position));
      ByteArrayInputStream in = new ByteArrayInputStream(bytes);
      try {
        PageHeader header = Util.readPageHeader(in);
        if (header.getCompressed_page_size() < 0) {
          throw new IllegalArgumentException("a page has a negative size");
        }
        position += bytes.length - in.available();
        return header;
      } catch (IOException e) {
        if (bytes.length < look || look >= MAX_HEADER_BYTES) {
          throw new IllegalArgumentException("a page header cannot be parsed", e);
        }
      }
    }
  }

  private byte[] read(int length) {
    if (position < 0 || length < 0 || length > end - position) {
      throw new IllegalArgumentException("a page lies outside the file");
    }
    try {
      return file.read(position, length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Encoding encoding(org.apache.parquet.format.Encoding stated) {
    return Encoding.valueOf(stated.name());
  }
}
