package com.hadoop.compression.internal.block;

import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * The native methods that compress and decompress raw blocks. The digit is the interface version;
 * see {@code LoaderNatives2}.
 */
final class BlockNatives2 {
  private BlockNatives2() {}

  static native int getMaxCompressedLength(int strategy, int level, int uncompressedLength)
      throws IOException;

  static native int compress(
      int strategy, int level, byte[] uncompressed, int uncompressedLength, byte[] compressed)
      throws IOException;

  /** Returns the uncompressed length, or minus that length if {@code uncompressed} is shorter. */
  static native int decompress(
      int strategy, byte[] compressed, int compressedLength, byte[] uncompressed)
      throws IOException;

  static native int decompressDirect(
      int strategy,
      ByteBuffer compressed,
      int compressedOffset,
      int compressedLength,
      ByteBuffer uncompressed,
      int uncompressedOffset,
      int uncompressedLength)
      throws IOException;
}
