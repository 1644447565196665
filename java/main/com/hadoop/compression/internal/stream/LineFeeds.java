package com.hadoop.compression.internal.stream;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Searches backward for LF, 32 bytes at a time, since binary data may have none in a block. */
final class LineFeeds {
  private static final long LOW_BITS = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;
  private static final int STRIDE = 4 * Long.BYTES;

  private LineFeeds() {}

  /** The length of the range up to and including its last LF; 0 if it has none. */
  static int getRowsLength(byte[] bytes, int offset, int length) {
    ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
    int end = offset + length;
    for (; end - offset >= STRIDE; end -= STRIDE) {
      long matches =
          markLineFeeds(words.getLong(end - 8))
              | markLineFeeds(words.getLong(end - 16))
              | markLineFeeds(words.getLong(end - 24))
              | markLineFeeds(words.getLong(end - 32));
      if ((matches & HIGH_BITS) != 0) {
        break;
      }
    }
    while (end > offset && bytes[end - 1] != '\n') {
      end--;
    }
    return end - offset;
  }

  /** The result has one of {@link #HIGH_BITS} set if and only if a byte of {@code word} is LF. */
  private static long markLineFeeds(long word) {
    long zeroAtLineFeed = word ^ ('\n' * LOW_BITS);
    return (zeroAtLineFeed - LOW_BITS) & ~zeroAtLineFeed;
  }
}
