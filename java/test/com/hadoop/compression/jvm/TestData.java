package com.hadoop.compression.jvm;

import com.hadoop.compression.testing.Samples;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;

/** The inputs of the operations, shared by all class loaders. */
final class TestData {
  static final int LINE_COUNT = 9000;

  /** About 90 KB of lines. */
  static final byte[] TEXT = Samples.generateLines(LINE_COUNT);

  /** Short enough for the code paths that serve single records. */
  static final byte[] RECORD = Arrays.copyOf(TEXT, 500);

  private static final Map<String, byte[]> COMPRESSED = new ConcurrentHashMap<>();

  private TestData() {}

  /** Only the first class loader runs {@code compression}, so that later ones start unused. */
  static byte[] getCompressed(String key, Callable<byte[]> compression) throws Exception {
    if (!COMPRESSED.containsKey(key)) {
      COMPRESSED.putIfAbsent(key, compression.call());
    }
    return COMPRESSED.get(key);
  }

  /** Compares without allocating. */
  static boolean isEqual(byte[] expected, byte[] actual, int actualLength) {
    int index = 0;
    while (index < Math.min(expected.length, actualLength) && expected[index] == actual[index]) {
      index++;
    }
    return index == expected.length && index == actualLength;
  }

  static byte[] dropSecondHalf(byte[] bytes) {
    return Arrays.copyOf(bytes, bytes.length / 2);
  }

  static ByteBuffer copyToDirectBuffer(byte[] bytes) {
    ByteBuffer buffer = ByteBuffer.allocateDirect(bytes.length).put(bytes);
    buffer.flip();
    return buffer;
  }
}
