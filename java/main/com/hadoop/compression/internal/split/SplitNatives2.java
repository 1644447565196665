package com.hadoop.compression.internal.split;

import com.hadoop.compression.internal.file.SeekableSource;
import java.io.IOException;

/**
 * The native methods that find split boundaries. Each {@code long[]} holds the fields of a {@code
 * BlockPosition}. The digit is the interface version; see {@code LoaderNatives2}.
 */
final class SplitNatives2 {
  static final int UNSPLITTABLE = 0;
  static final int LZOP = 1;

  private SplitNatives2() {}

  /** Returns one of the constants, or 2 for Hadoop's block stream of Snappy. */
  static native int detectSplittableFormat(SeekableSource file) throws IOException;

  /** How many bytes before its offset a search typically reads. */
  static native int computeLookbackLength(SeekableSource file, int container, int strategy)
      throws IOException;

  /**
   * Sets {@code position} to the first block at or after {@code offset}. With {@code
   * searchNearOffset}, returns false if the search is inconclusive; otherwise scans from byte 0.
   */
  static native boolean findBlock(
      SeekableSource file,
      int container,
      int strategy,
      long offset,
      boolean searchNearOffset,
      long[] position)
      throws IOException;

  /** Whether reading from {@code nextSplitStart} is equivalent to continuing at {@code actual}. */
  static native boolean verifySplitBoundary(
      SeekableSource file, long[] actual, long[] nextSplitStart) throws IOException;
}
