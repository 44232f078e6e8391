package io.sluice.parts;

import io.sluice.format.Scratch;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A part that is being written, by one thread at a time. */
final class OpenPart {
  private final int number;
  private final Path file;
  private final FileChannel channel;
  private final OutputStream compressed;
  private final List<Part.Span> spans = new ArrayList<>();
  private long rows;

  /** Guarded by the writer's lock. */
  boolean busy;

  /** Who wrote to it last. Guarded by the writer's lock. */
  @Nullable Thread writer;

  /** Compressed so far, as the writer last counted. Guarded by the writer's lock. */
  long bytes;

  OpenPart(int number, Path scratch, Codec codec) throws IOException {
    this.number = number;
    this.file = Scratch.newFile(scratch, codec.extension());
    this.channel = FileChannel.open(file, StandardOpenOption.WRITE);
    this.compressed = codec.compressing(Channels.newOutputStream(channel));
  }

  /** Adds whole records, and returns the size of the file. */
  long write(byte[] records, int length, Part.Span span) throws IOException {
    compressed.write(records, 0, length);
    spans.add(span);
    rows += span.rows();
    return channel.position();
  }

  Part finish() throws IOException {
    compressed.close();
    return new Part(number, file, Files.size(file), rows, List.copyOf(spans));
  }

  void discard() {
    try (channel) {
      compressed.close();
    } catch (IOException e) {
      // The part is not wanted, so neither is its end.
    } finally {
      Scratch.delete(file);
    }
  }
}
