package com.hadoop.compression.internal.block;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.hadoop.compression.internal.loader.NativeLibrary;
import com.hadoop.compression.testing.Samples;
import java.io.IOException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The raw block natives check their array arguments. */
class BlockNativesTest {
  private static final int LZO1X_1 = 34;
  private static final int LZO1X = 12;

  @BeforeAll
  static void loadLibrary() {
    NativeLibrary.require();
  }

  @Test
  void rangesOutsideTheirArraysAreRejected() {
    byte[] bytes = new byte[100];
    assertThrows(
        NullPointerException.class, () -> BlockNatives2.compress(LZO1X_1, 0, null, 0, bytes));
    assertThrows(NullPointerException.class, () -> BlockNatives2.decompress(LZO1X, bytes, 1, null));
    for (int length : new int[] {-1, 101, Integer.MAX_VALUE}) {
      assertThrows(
          IndexOutOfBoundsException.class,
          () -> BlockNatives2.decompress(LZO1X, bytes, length, bytes));
    }
    assertThrows(
        IOException.class,
        () -> BlockNatives2.compress(LZO1X_1, 0, Samples.generateRandomBytes(99, 1), 99, bytes));
  }

  @Test
  void oneArrayMayBeBothInputAndOutput() throws IOException {
    byte[] uncompressed = Samples.generateLines(1000);
    byte[] sharedArray = uncompressed.clone();
    int compressedLength =
        BlockNatives2.compress(LZO1X_1, 0, sharedArray, sharedArray.length, sharedArray);
    assertEquals(
        uncompressed.length,
        BlockNatives2.decompress(LZO1X, sharedArray, compressedLength, sharedArray));
    assertArrayEquals(uncompressed, sharedArray);
  }
}
