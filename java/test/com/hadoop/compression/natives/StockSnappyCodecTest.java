package com.hadoop.compression.natives;

import static com.hadoop.compression.testing.Streams.assertFails;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.hadoop.compression.testing.Format;
import com.hadoop.compression.testing.Golden;
import com.hadoop.compression.testing.Samples;
import com.hadoop.compression.testing.Streams;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.xerial.snappy.Snappy;

/** Hadoop's own SnappyCodec on libsnappyjava.so. */
@Tag("hadoop3")
class StockSnappyCodecTest {
  private static final int DEFAULT_BUFFER_SIZE = 256 << 10;
  private static final ChildFirstClassLoader LOADER =
      ChildFirstClassLoader.createForSnappyJava(true);

  @ParameterizedTest
  @MethodSource("com.hadoop.compression.natives.SnappyAddOnTest#listSnappyFiles")
  void readsGoldenFiles(Golden golden) throws Throwable {
    assertArrayEquals(golden.readUncompressed(), decompress(1 << 20, golden.readBytes()));
  }

  @ParameterizedTest
  @ValueSource(ints = {100, 1 << 20})
  void stockLibraryReadsWhatItWrites(int writeLength) throws Throwable {
    byte[] uncompressed =
        Samples.concat(Samples.generateLines(50_000), Samples.generateRandomBytes(300_000, 1));
    CompressionCodec codec = createCodec(DEFAULT_BUFFER_SIZE);
    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    try (OutputStream out = codec.createOutputStream(compressed, codec.createCompressor())) {
      Streams.write(out, uncompressed, writeLength);
    }
    SnappyCodec stock = new SnappyCodec();
    stock.setConf(Format.createConf());
    assertArrayEquals(uncompressed, Streams.decompress(stock, compressed.toByteArray()));
  }

  @Test
  void fileWrittenWithLargerBufferIsErrorNotCrash() throws Throwable {
    byte[] stream = Golden.read("hadoop-snappy/zeros.buf1m.snappy");
    // Recent releases of snappy-java check the output capacity before they call the library.
    if (Stream.of(Snappy.class.getDeclaredMethods())
        .anyMatch(method -> method.getName().equals("checkOutputSpace"))) {
      assertThrows(IllegalArgumentException.class, () -> decompress(DEFAULT_BUFFER_SIZE, stream));
      return;
    }
    assertFails(
        () -> decompress(DEFAULT_BUFFER_SIZE, stream),
        "FAILED_TO_UNCOMPRESS(5)",
        "io.compression.codec.snappy.buffersize");
  }

  /** Fluentd and python-snappy fill each block, so incompressible data exceeds Hadoop's buffer. */
  @Test
  void errorForFullIncompressibleBlockNamesBothRemedies() throws Throwable {
    byte[] uncompressed = Samples.generateRandomBytes(DEFAULT_BUFFER_SIZE, 1);
    byte[] block = Snappy.compress(uncompressed);
    byte[] header = ByteBuffer.allocate(8).putInt(uncompressed.length).putInt(block.length).array();
    byte[] stream = Samples.concat(header, block);
    assertFails(
        () -> decompress(DEFAULT_BUFFER_SIZE, stream),
        "FAILED_TO_UNCOMPRESS(5)",
        "io.compression.codec.snappy.buffersize",
        "FastSnappyCodec");
    assertArrayEquals(uncompressed, decompress(2 * DEFAULT_BUFFER_SIZE, stream));
    assertArrayEquals(uncompressed, Format.SNAPPY.decompress(stream));
  }

  private static CompressionCodec createCodec(int bufferSize) throws Throwable {
    CompressionCodec codec = LOADER.create(CompressionCodec.class, SnappyCodec.class.getName());
    ((Configurable) codec).setConf(Format.createConfWithBufferSize(bufferSize));
    return codec;
  }

  /** The one-argument methods need access to Hadoop's package, which another class loader lacks. */
  private static byte[] decompress(int bufferSize, byte[] stream) throws Throwable {
    CompressionCodec codec = createCodec(bufferSize);
    return Streams.readAll(
        codec.createInputStream(new ByteArrayInputStream(stream), codec.createDecompressor()));
  }
}
