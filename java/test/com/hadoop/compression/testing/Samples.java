package com.hadoop.compression.testing;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Random;

/** Uncompressed test data. */
public final class Samples {
  private Samples() {}

  /** The lines "line 0", "line 1" and so on. */
  public static byte[] generateLines(int count) {
    StringBuilder text = new StringBuilder();
    for (int line = 0; line < count; line++) {
      text.append("line ").append(line).append('\n');
    }
    return utf8(text.toString());
  }

  /** Bytes that do not compress. */
  public static byte[] generateRandomBytes(int length, long seed) {
    byte[] randomBytes = new byte[length];
    new Random(seed).nextBytes(randomBytes);
    return randomBytes;
  }

  public static byte[] utf8(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }

  public static byte[] concat(byte[]... parts) {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    for (byte[] part : parts) {
      output.write(part, 0, part.length);
    }
    return output.toByteArray();
  }

  /** A copy with one bit flipped. */
  public static byte[] flipBit(byte[] bytes, int index, int bit) {
    byte[] copy = bytes.clone();
    copy[index] ^= (byte) (1 << bit);
    return copy;
  }
}
