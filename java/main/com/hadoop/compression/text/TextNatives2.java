package com.hadoop.compression.text;

/**
 * The native methods that search for delimiters and magic numbers. The digit is the interface
 * version; see {@code LoaderNatives2}.
 */
final class TextNatives2 {
  /** The results of {@link #findMagicNumber}. Any other stands for a Snappy container. */
  static final int NO_MAGIC = 0;

  static final int LZOP_MAGIC = 1;

  private TextNatives2() {}

  /** Tells which container's magic number {@code prefix} starts with. */
  static native int findMagicNumber(byte[] prefix);

  /**
   * Writes the indexes of both bytes to {@code positions} until it is full; returns their count.
   */
  static native int findEitherByte(
      byte[] text, int offset, int length, byte firstByte, byte secondByte, int[] positions);
}
