package com.hadoop.compression.internal.index;

import com.hadoop.compression.internal.file.SeekableSource;
import java.io.IOException;

/**
 * The native methods that check and build indexes. The digit is the interface version; see {@code
 * LoaderNatives2}.
 */
final class IndexNatives2 {
  private IndexNatives2() {}

  /** Returns the ordinal of an {@code IndexFile.Coverage}. */
  static native int checkIndex(
      SeekableSource file,
      long fileLength,
      SeekableSource index,
      long indexLength,
      boolean checkAllEntries)
      throws IOException;

  /** See {@code IndexFile.alignOffsets}. */
  static native int alignOffsets(
      SeekableSource file, long fileLength, SeekableSource index, long indexLength, long[] offsets)
      throws IOException;

  /** Writes the fields of one {@code BlockPosition} to {@code positions} for each offset. */
  static native void findListedBlocks(
      SeekableSource file, SeekableSource index, long indexLength, long[] offsets, long[] positions)
      throws IOException;

  /**
   * Scans from {@code position}, or from byte 0 if that denotes no block, and updates it. Returns
   * the number of offsets written, which is less than {@code offsets.length} only at the end of the
   * file. With {@code stopsAtTruncation}, a truncated file ends after its last complete block.
   */
  static native int scanBlockOffsets(
      SeekableSource file, long[] position, long[] offsets, boolean stopsAtTruncation)
      throws IOException;
}
