package com.hadoop.compression.lzo;

import static com.hadoop.compression.testing.Streams.assertFails;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hadoop.compression.testing.Format;
import com.hadoop.compression.testing.Samples;
import com.hadoop.compression.testing.Streams;
import com.hadoop.compression.testing.Subprocesses;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import org.apache.hadoop.io.compress.CodecPool;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.Compressor;
import org.apache.hadoop.io.compress.Decompressor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Streams are isolated from each other and from pooled objects. */
class CodecPoolTest {
  private static final byte[] LINES = Samples.generateLines(200_000);
  private static final byte[] RANDOM_BYTES = Samples.generateRandomBytes(300_000, 1);

  @ParameterizedTest
  @EnumSource
  void pooledObjectsWorkWithOtherBufferSizes(Format format) throws IOException {
    CompressionCodec small = format.createCodec(Format.createConfWithBufferSize(4096));
    CompressionCodec large = format.createCodec(Format.createConfWithBufferSize(1 << 20));
    CodecPool.returnCompressor(CodecPool.getCompressor(small));
    CodecPool.returnDecompressor(CodecPool.getDecompressor(small));
    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    Compressor compressor = CodecPool.getCompressor(large);
    try (OutputStream out = large.createOutputStream(compressed, compressor)) {
      Streams.write(out, LINES, 1000);
    }
    CodecPool.returnCompressor(compressor);
    assertArrayEquals(LINES, readPooled(small, compressed.toByteArray()));
  }

  @ParameterizedTest
  @EnumSource
  void decompressorIsReusableAfterError(Format format) throws IOException {
    CompressionCodec codec = format.createCodec();
    byte[] compressed = format.compress(LINES, 256 << 10);
    assertFails(() -> readPooled(codec, Samples.flipBit(compressed, 8, 0)));
    assertArrayEquals(LINES, readPooled(codec, compressed));
  }

  @ParameterizedTest
  @EnumSource
  void closedWriterDoesNotAffectAnother(Format format) throws IOException {
    CompressionCodec codec = format.createCodec();
    OutputStream first = codec.createOutputStream(new ByteArrayOutputStream());
    Streams.write(first, RANDOM_BYTES, 1000);
    first.close();
    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    try (OutputStream second = codec.createOutputStream(compressed)) {
      second.write(LINES, 0, 100_000);
      first.close();
      assertFails(() -> first.write(1), "closed");
      assertFails(() -> first.write(RANDOM_BYTES, 0, 10), "closed");
      Streams.compress(codec, RANDOM_BYTES, 1000);
      second.write(LINES, 100_000, LINES.length - 100_000);
    }
    assertArrayEquals(LINES, format.decompress(compressed.toByteArray()));
  }

  @ParameterizedTest
  @EnumSource
  void closedReaderDoesNotAffectAnother(Format format) throws IOException {
    CompressionCodec codec = format.createCodec();
    byte[] randomBytes = format.compress(RANDOM_BYTES, 256 << 10);
    InputStream first = codec.createInputStream(new ByteArrayInputStream(randomBytes));
    assertEquals(RANDOM_BYTES[0] & 0xff, first.read());
    first.close();
    InputStream second =
        codec.createInputStream(new ByteArrayInputStream(format.compress(LINES, 256 << 10)));
    assertEquals(LINES[0], second.read());
    first.close();
    assertFails(first::read, "closed");
    assertFails(() -> first.read(new byte[10]), "closed");
    assertArrayEquals(RANDOM_BYTES, format.decompress(randomBytes));
    assertArrayEquals(Arrays.copyOfRange(LINES, 1, LINES.length), Streams.readAll(second));
  }

  @Test
  void failedOpenLeasesNoDecompressor() {
    CompressionCodec codec = Format.LZOP.createCodec();
    int leasedCount = CodecPool.getLeasedDecompressorsCount(codec);
    assertFails(
        () -> codec.createInputStream(new ByteArrayInputStream(RANDOM_BYTES)), "not an lzop file");
    assertEquals(leasedCount, CodecPool.getLeasedDecompressorsCount(codec));
  }

  @ParameterizedTest
  @EnumSource
  void reportedTypesEqualCreatedClasses(Format format) {
    CompressionCodec codec = format.createCodec();
    assertSame(codec.getCompressorType(), codec.createCompressor().getClass());
    assertSame(codec.getDecompressorType(), codec.createDecompressor().getClass());
  }

  @Test
  void streamsAllocateNoDirectMemory() throws Exception {
    String output =
        Subprocesses.runJava(
            Arrays.asList("-Xmx64m", "-XX:MaxDirectMemorySize=1m", "-XX:+DisableExplicitGC"),
            ManyStreams.class);
    assertTrue(output.contains("read " + 3 * 300 * RANDOM_BYTES.length), output);
  }

  private static byte[] readPooled(CompressionCodec codec, byte[] compressed) throws IOException {
    Decompressor decompressor = CodecPool.getDecompressor(codec);
    try {
      return Streams.readAll(
          codec.createInputStream(new ByteArrayInputStream(compressed), decompressor));
    } finally {
      CodecPool.returnDecompressor(decompressor);
    }
  }

  static final class ManyStreams {
    public static void main(String[] args) throws IOException {
      long count = 0;
      for (Format format : Format.values()) {
        CompressionCodec codec = format.createCodec();
        for (int iteration = 0; iteration < 300; iteration++) {
          count += Streams.decompress(codec, Streams.compress(codec, RANDOM_BYTES, 1000)).length;
        }
      }
      System.out.println("read " + count);
    }
  }
}
