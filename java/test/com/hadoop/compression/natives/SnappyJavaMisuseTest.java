package com.hadoop.compression.natives;

import static com.hadoop.compression.testing.Streams.assertFails;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hadoop.compression.testing.Samples;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.xerial.snappy.Snappy;

/** Arguments that make snappy-java's own library access memory out of bounds throw exceptions. */
class SnappyJavaMisuseTest {
  static Stream<SnappyJavaNative> listMemoryNatives() {
    return SnappyJavaNative.listAll().filter(method -> method.getParameterTypes().length > 1);
  }

  static Stream<SnappyJavaNative> listBoundedWriters() {
    return listMemoryNatives().filter(method -> method.getParameterTypes().length >= 5);
  }

  @ParameterizedTest
  @MethodSource("listMemoryNatives")
  void eachInvalidArgumentThrows(SnappyJavaNative method) throws Throwable {
    ByteBuffer from = method.allocate(100).put(Samples.generateLines(20), 0, 100);
    ByteBuffer to = method.allocate(200);
    Class<?>[] parameters = method.getParameterTypes();
    for (int index = 0; index < parameters.length; index++) {
      boolean isWidth = index == 2 && method.getName().contains("shuffle");
      for (Object invalidValue :
          isWidth ? new Object[] {0, -1} : listInvalidValues(parameters[index])) {
        Object[] arguments = method.createArguments(from, to, 4);
        arguments[index] = invalidValue;
        Exception thrown = assertThrows(Exception.class, () -> method.invoke(arguments));
        assertTrue(
            thrown
                .getMessage()
                .matches(".*(null|outside|direct|DIRECT|primitive|positive|range).*"),
            "argument " + index + " = " + invalidValue + ": " + thrown);
      }
    }
  }

  private static Object[] listInvalidValues(Class<?> type) {
    if (type == int.class) {
      return new Object[] {-1, 201, Integer.MAX_VALUE, Integer.MIN_VALUE};
    } else if (type == long.class) {
      return new Object[] {-1L};
    } else if (type == ByteBuffer.class) {
      return new Object[] {null, ByteBuffer.allocate(200)};
    }
    return new Object[] {null, "text", new Object[200]};
  }

  @ParameterizedTest
  @MethodSource("listBoundedWriters")
  void resultThatDoesNotFitIsIoException(SnappyJavaNative method) throws Throwable {
    byte[] uncompressed = Samples.generateRandomBytes(1000, 1);
    byte[] input =
        method.getName().equals("rawUncompress") ? Snappy.compress(uncompressed) : uncompressed;
    Object result = method.call(input, 999, 4).result;
    assertTrue(
        result instanceof IOException && result.toString().contains("fit in 999 bytes"),
        "" + result);
  }

  @ParameterizedTest
  @ValueSource(classes = {Object.class, ByteBuffer.class})
  void inputAndOutputMayOverlap(Class<?> memoryType) throws Throwable {
    byte[] uncompressed = Samples.generateLines(5000);
    SnappyJavaNative compress = SnappyJavaNative.find("rawCompress", memoryType);
    ByteBuffer buffer = compress.allocate(uncompressed.length).put(uncompressed);
    Object memory = buffer.isDirect() ? buffer : buffer.array();
    Object compressedLength = compress.invoke(memory, 0, uncompressed.length, memory, 10);
    SnappyJavaNative.find("rawUncompress", memoryType)
        .invoke(memory, 10, compressedLength, memory, 0);
    assertEquals(ByteBuffer.wrap(uncompressed), buffer.rewind());
  }

  @ParameterizedTest
  @CsvSource({
    "boolean, 1",
    "byte, 1",
    "char, 2",
    "short, 2",
    "int, 4",
    "float, 4",
    "long, 8",
    "double, 8"
  })
  void arraysOfEveryTypeAreBoundedInBytes(Class<?> element, int width) throws Throwable {
    SnappyJavaNative copy = SnappyJavaNative.find("arrayCopy", Object.class);
    Object array = Array.newInstance(element, 10);
    byte[] ones = new byte[10 * width + 1];
    Arrays.fill(ones, (byte) 1);
    byte[] output = new byte[10 * width];
    copy.invoke(ones, 0, output.length, array, 0);
    copy.invoke(array, 0, output.length, output, 0);
    assertArrayEquals(Arrays.copyOf(ones, output.length), output);
    assertFails(() -> copy.invoke(ones, 0, ones.length, array, 0), "does not fit");
  }

  @Test
  void errorCodesMatchStockLibrary() {
    ByteBuffer heap = ByteBuffer.allocate(10);
    assertFails(
        () -> SnappyJavaNative.find("rawCompress", ByteBuffer.class).invoke(heap, 0, 1, heap, 0),
        "NOT_A_DIRECT_BUFFER(3)");
    assertFails(
        () -> SnappyJavaNative.find("rawCompress", long.class).invoke(0, 1, 0), "OUT_OF_MEMORY(4)");
  }

  @Test
  void lengthsAboveIntMaxDoNotOverflow() {
    byte[] fourGib = {-1, -1, -1, -1, 15};
    assertFails(
        () -> SnappyJavaNative.find("uncompressedLength", Object.class).invoke(fourGib, 0, 5),
        "PARSING_ERROR(2)");
    SnappyJavaNative bound = SnappyJavaNative.find("maxCompressedLength", int.class);
    assertThrows(IllegalArgumentException.class, () -> bound.invoke(-1));
    assertThrows(IllegalArgumentException.class, () -> bound.invoke(Integer.MAX_VALUE));
  }
}
