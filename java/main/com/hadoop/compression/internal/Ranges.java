package com.hadoop.compression.internal;

/** The argument check that streams and compressors share. */
public final class Ranges {
  /** The initial value of buffers that are allocated on first use. */
  public static final byte[] EMPTY = new byte[0];

  private Ranges() {}

  /** Throws unless {@code array} has {@code length} bytes at {@code offset}. */
  public static void check(byte[] array, int offset, int length) {
    if ((offset | length) < 0 || length > array.length - offset) {
      throw new ArrayIndexOutOfBoundsException(
          "offset "
              + offset
              + " and length "
              + length
              + " are outside an array of length "
              + array.length);
    }
  }
}
