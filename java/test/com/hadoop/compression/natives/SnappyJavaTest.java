package com.hadoop.compression.natives;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import com.hadoop.compression.testing.Samples;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.xerial.snappy.Snappy;

/** Each native method of snappy-java returns the same result as on the stock library. */
class SnappyJavaTest {
  private static final List<byte[]> INPUTS =
      Arrays.asList(
          new byte[0],
          Samples.utf8("x"),
          Samples.generateLines(12),
          Samples.generateLines(30_000),
          Samples.generateRandomBytes(70_001, 1));

  static Stream<SnappyJavaNative> listNatives() {
    return SnappyJavaNative.listAll();
  }

  @Test
  void declaresNineteenNatives() {
    assertEquals(19, listNatives().count());
  }

  @ParameterizedTest
  @MethodSource("listNatives")
  void agreesWithStockLibrary(SnappyJavaNative method) throws Throwable {
    switch (method.getName()) {
      case "nativeLibraryVersion":
        assertTrue(method.invoke().toString().contains("hadoop-lzo-rs"));
        assertFalse(method.getStockMethod().invoke().toString().contains("hadoop-lzo-rs"));
        break;
      case "maxCompressedLength":
        for (int length : new int[] {0, 1, 6, 65_536, 1 << 30}) {
          assertEquals(method.getStockMethod().invoke(length), method.invoke(length));
        }
        break;
      case "rawCompress":
        for (byte[] uncompressed : INPUTS) {
          byte[] compressed =
              method
                  .call(uncompressed, Snappy.maxCompressedLength(uncompressed.length), 0)
                  .getWrittenBytes();
          assertArrayEquals(uncompressed, Snappy.uncompress(compressed));
          if (!method.takesAddresses()) {
            assertArrayEquals(
                compressed, method.call(uncompressed, compressed.length, 0).getWrittenBytes());
          }
        }
        break;
      case "rawUncompress":
      case "uncompressedLength":
      case "isValidCompressedBuffer":
        for (byte[] compressed : createValidAndCorruptBlocks()) {
          assertAgrees(method, compressed, 400_000, 0);
        }
        break;
      case "arrayCopy":
        for (byte[] uncompressed : INPUTS) {
          assertAgrees(method, uncompressed, uncompressed.length + 5, 0);
        }
        break;
      case "shuffle":
      case "unshuffle":
      case "shuffleDirectBuffer":
      case "unshuffleDirectBuffer":
        for (int width : new int[] {1, 2, 3, 4, 8, 12, 100}) {
          for (int length : new int[] {0, 7, 8 * width, 1000, 50_003}) {
            assertAgrees(method, Samples.generateRandomBytes(length, width), length + 5, width);
          }
        }
        break;
      default:
        fail("unknown native method: " + method);
    }
  }

  private static void assertAgrees(SnappyJavaNative method, byte[] input, int capacity, int width)
      throws Throwable {
    SnappyJavaNative.CallResult expected = method.getStockMethod().call(input, capacity, width);
    SnappyJavaNative.CallResult actual = method.call(input, capacity, width);
    assertEquals(expected.result.toString(), actual.result.toString());
    if (!(expected.result instanceof IOException)) {
      assertArrayEquals(expected.output, actual.output);
    }
  }

  /**
   * The declared length is never corrupted, since the stock library would write that many bytes.
   */
  private static List<byte[]> createValidAndCorruptBlocks() throws IOException {
    List<byte[]> all = new ArrayList<>();
    for (byte[] uncompressed : INPUTS) {
      all.add(Snappy.compress(uncompressed));
    }
    if (JRE.JAVA_8.isCurrentVersion()) {
      return all; // On JDK 8, the stock library's exceptions cause -Xcheck:jni warnings.
    }
    byte[] compressed = Snappy.compress(Samples.generateLines(300));
    Random random = new Random(2);
    for (int iteration = 0; iteration < 40; iteration++) {
      all.add(
          Samples.flipBit(
              compressed, 2 + random.nextInt(compressed.length - 2), random.nextInt(8)));
    }
    for (int length : new int[] {0, 1, 2, 100, compressed.length - 1, compressed.length + 1}) {
      all.add(Arrays.copyOf(compressed, length));
    }
    all.add(new byte[] {-1, -1, -1, -1, -1, 1});
    return all;
  }
}
