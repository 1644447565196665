package com.hadoop.compression.natives;

import static com.hadoop.compression.testing.Streams.assertFails;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hadoop.compression.testing.Format;
import com.hadoop.compression.testing.Golden;
import com.hadoop.compression.testing.Samples;
import com.hadoop.compression.testing.Streams;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.hadoop.io.compress.BlockCompressorStream;
import org.apache.hadoop.io.compress.BlockDecompressorStream;
import org.apache.hadoop.io.compress.Compressor;
import org.apache.hadoop.io.compress.Decompressor;
import org.apache.hadoop.util.ReflectionUtils;
import org.junit.jupiter.api.Test;

/** The tests for every class that passes blocks to its native methods in direct buffer fields. */
abstract class DirectBufferCodecTest {
  static final int BUFFER_SIZE = 64 << 10;

  abstract Compressor createCompressor(int bufferSize) throws Throwable;

  abstract Decompressor createDecompressor(int bufferSize) throws Throwable;

  abstract Format getFormat();

  @Test
  void otherReadersReadWhatItWrites() throws Throwable {
    byte[] uncompressed =
        Samples.concat(Samples.generateLines(30_000), Samples.generateRandomBytes(100_000, 1));
    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    try (OutputStream out =
        new BlockCompressorStream(
            compressed, createCompressor(BUFFER_SIZE), BUFFER_SIZE, BUFFER_SIZE / 4)) {
      Streams.write(out, uncompressed, 1000);
    }
    assertArrayEquals(
        uncompressed,
        Streams.decompress(
            getFormat().createBaselineCodec(Format.createConf()), compressed.toByteArray()));
    assertArrayEquals(
        uncompressed, decompress(createDecompressor(BUFFER_SIZE), compressed.toByteArray()));
  }

  @Test
  void outputBufferGrowsForIncompressibleInput() throws Throwable {
    byte[] uncompressed = Samples.generateRandomBytes(BUFFER_SIZE, 2);
    byte[] compressed = compressBlock(createCompressor(BUFFER_SIZE), uncompressed);
    assertTrue(compressed.length > BUFFER_SIZE);
    assertArrayEquals(
        uncompressed, decompressBlock(createDecompressor(2 * BUFFER_SIZE), compressed));
  }

  @Test
  void failureNeverReturnsEarlierBlock() throws Throwable {
    byte[] uncompressed = Samples.generateLines(1000);
    byte[] compressed = compressBlock(createCompressor(BUFFER_SIZE), uncompressed);
    Decompressor decompressor = createDecompressor(BUFFER_SIZE);
    decompressBlock(decompressor, compressed);
    assertFails(() -> decompressBlock(decompressor, Arrays.copyOf(compressed, 500)), "corrupt");
    assertFails(() -> decompressor.decompress(new byte[10], 0, 10), "corrupt");
    assertArrayEquals(uncompressed, decompressBlock(decompressor, compressed));
  }

  @Test
  void corruptInputDecodesOrThrowsIoException() throws Throwable {
    byte[] compressed = compressBlock(createCompressor(BUFFER_SIZE), Samples.generateLines(5000));
    Decompressor decompressor = createDecompressor(BUFFER_SIZE);
    Random random = new Random(3);
    int rejectedCount = 0;
    for (int iteration = 0; iteration < 500; iteration++) {
      try {
        decompressBlock(
            decompressor,
            Samples.flipBit(compressed, random.nextInt(compressed.length), random.nextInt(8)));
      } catch (IOException e) {
        rejectedCount++;
      }
    }
    assertTrue(rejectedCount > 0);
  }

  @Test
  void invalidFieldsThrow() throws Throwable {
    for (String buffer : new String[] {"compressedDirectBuf", "uncompressedDirectBuf"}) {
      for (Object codec :
          new Object[] {createCompressor(BUFFER_SIZE), createDecompressor(BUFFER_SIZE)}) {
        assertNativeThrows(NullPointerException.class, codec, buffer, null);
        assertNativeThrows(
            IllegalArgumentException.class, codec, buffer, ByteBuffer.allocate(BUFFER_SIZE));
      }
    }
    for (int length : new int[] {-1, BUFFER_SIZE + 1, Integer.MAX_VALUE}) {
      assertNativeThrows(
          IndexOutOfBoundsException.class,
          createCompressor(BUFFER_SIZE),
          "uncompressedDirectBufLen",
          length);
      assertNativeThrows(
          IndexOutOfBoundsException.class,
          createDecompressor(BUFFER_SIZE),
          "compressedDirectBufLen",
          length);
      assertNativeThrows(
          IndexOutOfBoundsException.class,
          createDecompressor(BUFFER_SIZE),
          "directBufferSize",
          length);
    }
  }

  static void assertNativeThrows(
      Class<? extends Throwable> expected, Object codec, String field, Object value)
      throws Exception {
    setField(codec, field, value);
    Method call = codec.getClass().getDeclaredMethod("callNative");
    call.setAccessible(true);
    Throwable thrown = assertThrows(InvocationTargetException.class, () -> call.invoke(codec));
    assertInstanceOf(expected, thrown.getCause(), field + " = " + value);
  }

  static Field getField(Object codec, String name) {
    Field field =
        ReflectionUtils.getDeclaredFieldsIncludingInherited(codec.getClass()).stream()
            .filter(candidate -> candidate.getName().equals(name))
            .findAny()
            .get();
    field.setAccessible(true);
    return field;
  }

  static void setField(Object codec, String name, Object value) throws IllegalAccessException {
    getField(codec, name).set(codec, value);
  }

  /** Compresses one raw block. */
  static byte[] compressBlock(Compressor compressor, byte[] uncompressed) throws IOException {
    byte[] output = new byte[2 * uncompressed.length + 100];
    compressor.setInput(uncompressed, 0, uncompressed.length);
    compressor.finish();
    return Arrays.copyOf(output, compressor.compress(output, 0, output.length));
  }

  /** Decompresses one raw block. */
  static byte[] decompressBlock(Decompressor decompressor, byte[] compressed) throws IOException {
    byte[] output = new byte[4 * BUFFER_SIZE];
    decompressor.reset();
    decompressor.setInput(compressed, 0, compressed.length);
    return Arrays.copyOf(output, decompressor.decompress(output, 0, output.length));
  }

  /** Reads through Hadoop's block stream. */
  static byte[] decompress(Decompressor decompressor, byte[] stream) throws IOException {
    return Streams.readAll(
        new BlockDecompressorStream(new ByteArrayInputStream(stream), decompressor, BUFFER_SIZE));
  }

  /** Hadoop's block stream stops at a zero length, whichever library is under it. */
  static Stream<Golden> listGoldenFiles(String format) {
    return Golden.list(format).filter(golden -> !golden.name.contains("zero-length-inside"));
  }
}
