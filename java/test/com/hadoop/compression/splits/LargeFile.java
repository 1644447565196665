package com.hadoop.compression.splits;

import com.hadoop.compression.testing.Format;
import com.hadoop.compression.testing.Frames;
import com.hadoop.compression.testing.Samples;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Numbered lines as an lzop file that is long enough for the block search. */
final class LargeFile {
  static final byte[] UNCOMPRESSED = Samples.generateLines(200_000);
  static final List<String> ROWS =
      Collections.unmodifiableList(
          Arrays.asList(new String(UNCOMPRESSED, StandardCharsets.UTF_8).split("\n")));
  static final byte[] LZOP = compress(UNCOMPRESSED);
  static final long[] OFFSETS = getBlockOffsets(LZOP);
  static final long SPLIT_LENGTH = LZOP.length / 5;

  private LargeFile() {}

  static byte[] compress(byte[] uncompressed) {
    try {
      return Format.LZOP.compress(uncompressed, 1 << 16);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static long[] getBlockOffsets(byte[] lzop) {
    return Frames.parse(Format.LZOP, lzop).stream()
        .filter(frame -> frame.uncompressedLength > 0)
        .mapToLong(frame -> frame.offset)
        .toArray();
  }
}
