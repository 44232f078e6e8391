package io.sluice.format.container;

import io.sluice.format.Refusal;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The data files in one delivered file: itself, or what its layers of compression and archiving
 * hold. A fault of the file is a {@link Refusal}, here or from an entry's stream; what the source
 * throws comes through unchanged.
 */
public final class Unpacker implements Closeable {
  static final int MAX_LAYERS = 4;
  static final int MAX_ENTRIES = 250_000;
  static final int MAX_EXPANSION = 500;
  static final long FREE_EXPANSION_BYTES = 256L << 20;

  /**
   * One data file, readable until the next is asked for. Closing its content does nothing.
   *
   * @param head the first {@link Packing#HEAD_BYTES} of {@code content}, which still gives them
   * @param packings outermost first; empty when the delivered file is the data file
   */
  public record Entry(String name, List<Packing> packings, String head, InputStream content) {}

  private record Content(String name, List<Packing> packings, Layer bytes) {}

  private record Opened(Content packed, Decoding decoding, Closeable decoder) {}

  private final String file;
  private final Layer source;
  private final Deque<Opened> opened = new ArrayDeque<>();
  private final long[] bytesByDepth = new long[MAX_LAYERS + 1];
  private @Nullable Layer current;
  private int members;

  /** The caller closes {@code source}, which is read to its end if all entries are asked for. */
  public Unpacker(String file, InputStream source) {
    this.file = file;
    this.source = new Layer(source);
  }

  /** The next data file, or null after the last. */
  public @Nullable Entry next() throws IOException {
    Content content;
    if (current == null) {
      content = new Content(file, List.of(), source);
    } else {
      current.drain();
      content = nextMember();
    }
    while (content != null) {
      String head = content.bytes().head();
      Optional<Foreign> foreign = Foreign.of(head);
      Optional<Packing> packing = Packing.of(head);
      if (packing.isPresent()) {
        content = open(content, packing.get());
      } else if (foreign.isPresent()) {
        throw foreign.get().refusal(content.name());
      } else {
        current = content.bytes();
        return new Entry(content.name(), content.packings(), head, current);
      }
    }
    if (current == null) {
      throw refusal("empty-file", "the archive holds no files", "Send an archive with data in it.");
    }
    return null;
  }

  private @Nullable Content open(Content packed, Packing packing) throws IOException {
    // Each xz layer may take a quarter of a small heap.
    if (opened.size() == MAX_LAYERS
        || (packing == Packing.XZ && packed.packings().contains(packing))) {
      throw refusal(
          "archive-limit",
          "the file is packed too many times over: " + packed.packings() + ", then " + packing,
          "Pack it at most " + MAX_LAYERS + " times, and with xz at most once.");
    }
    Decoding decoding = new Decoding(packed.name(), packing, packed.bytes());
    if (packing.isArchive()) {
      Archive archive =
          packing == Packing.ZIP
              ? new ZipArchive(packed.name(), packed.bytes())
              : new TarArchive(packed.name(), packed.bytes());
      opened.push(new Opened(packed, decoding, archive));
      return nextMember();
    }
    InputStream decompressed = decoding.run(0, () -> packing.decompress(packed.bytes()));
    opened.push(new Opened(packed, decoding, decompressed));
    return inside(opened.element(), packed.name(), decompressed);
  }

  private @Nullable Content nextMember() throws IOException {
    while (!opened.isEmpty()) {
      Opened innermost = opened.element();
      Archive.Member member =
          innermost.decoder() instanceof Archive archive
              ? innermost.decoding().run(0, archive::next).orElse(null)
              : null;
      if (member == null) {
        innermost.packed().bytes().drain();
        opened.pop().decoder().close();
        continue;
      }
      if (++members > MAX_ENTRIES) {
        throw refusal(
            "archive-limit",
            "the archive has more than " + MAX_ENTRIES + " entries",
            "Send it as several archives.");
      }
      Content content =
          inside(
              innermost,
              EntryNames.label(innermost.packed().name(), member.path()),
              member.content());
      if (!EntryNames.isIgnored(member.path())) {
        return content;
      }
      content.bytes().drain();
    }
    return null;
  }

  private Content inside(Opened outer, String name, InputStream decoded) {
    List<Packing> packings =
        Stream.concat(outer.packed().packings().stream(), Stream.of(outer.decoding().packing()))
            .toList();
    Layer bytes =
        new Layer(decoded) {
          @Override
          int decode(InputStream from, byte[] into, int offset, int length) throws IOException {
            int read = outer.decoding().run(length, () -> from.read(into, offset, length));
            countExpansion(packings.size(), Math.max(read, 0));
            return read;
          }
        };
    return new Content(name, packings, bytes);
  }

  private void countExpansion(int depth, int bytes) {
    bytesByDepth[depth] += bytes;
    if (bytesByDepth[depth] > Math.max(FREE_EXPANSION_BYTES, MAX_EXPANSION * source.bytesRead())) {
      throw refusal(
          "archive-limit",
          "the file unpacks to more than " + MAX_EXPANSION + " times its size",
          "If it really holds that much, send it unpacked or less tightly packed.");
    }
  }

  private Refusal refusal(String cause, String reason, String fix) {
    return Refusal.of(file, 0, cause, reason, fix);
  }

  @Override
  public void close() throws IOException {
    while (!opened.isEmpty()) {
      opened.pop().decoder().close();
    }
  }
}
