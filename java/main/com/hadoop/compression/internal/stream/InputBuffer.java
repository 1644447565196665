package com.hadoop.compression.internal.stream;

import com.hadoop.compression.internal.Ranges;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** The compressed bytes that were read from a source and have not been consumed. */
public final class InputBuffer {
  /** Beyond this, the array grows only as bytes arrive, since a corrupt length can be huge. */
  private static final int TRUSTED_LENGTH = 1 << 20;

  private static final int MIN_CAPACITY = 128;

  final BufferPool pool = new BufferPool();
  byte[] bytes = Ranges.EMPTY;
  int start;
  int length;
  boolean atEnd;
  long totalBytesRead;

  /** How many bytes beyond the required ones a read may take from the source. */
  int readAheadLength;

  InputBuffer() {}

  /** Reads {@code length} bytes, or all that {@code source} has left. */
  public static byte[] readUpTo(InputStream source, int length) throws IOException {
    InputBuffer buffer = new InputBuffer();
    try {
      buffer.fill(source, length);
      return Arrays.copyOf(buffer.bytes, buffer.length);
    } finally {
      buffer.release();
    }
  }

  /** Reads until the buffer has {@code requiredLength} bytes or the source ends. */
  void fill(InputStream source, int requiredLength) throws IOException {
    while (length < requiredLength && !atEnd) {
      int targetLength =
          Math.min(requiredLength, Math.max(TRUSTED_LENGTH, 2 * length)) + readAheadLength;
      ensureCapacity(targetLength);
      int count = source.read(bytes, start + length, targetLength - length);
      if (count == 0) {
        count = readOneByte(source);
      }
      if (count < 0) {
        atEnd = true;
      } else {
        length += count;
        totalBytesRead += count;
      }
    }
  }

  void discard(int count) {
    length -= count;
    start = length == 0 ? 0 : start + count;
  }

  void clear() {
    discard(length);
    atEnd = false;
  }

  void release() {
    clear();
    pool.release(bytes);
    bytes = Ranges.EMPTY;
  }

  /** Unlike a bulk read, this cannot return no bytes, so a faulty source cannot cause a hang. */
  private int readOneByte(InputStream source) throws IOException {
    int value = source.read();
    bytes[start + length] = (byte) value;
    return value < 0 ? -1 : 1;
  }

  private void ensureCapacity(int targetLength) {
    if (targetLength <= bytes.length - start) {
      return;
    }
    // The extra quarter saves an array for each slightly longer block, and a move for each discard.
    int capacity = Math.max(MIN_CAPACITY, targetLength + targetLength / 4);
    byte[] destination = capacity > bytes.length ? pool.acquire(capacity) : bytes;
    System.arraycopy(bytes, start, destination, 0, length);
    bytes = destination;
    start = 0;
  }
}
