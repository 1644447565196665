package com.hadoop.compression.natives;

import static com.hadoop.compression.testing.Streams.assertFails;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import com.hadoop.compression.testing.Format;
import com.hadoop.compression.testing.Golden;
import java.util.stream.Stream;
import org.apache.hadoop.io.compress.Compressor;
import org.apache.hadoop.io.compress.Decompressor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** libhadoopsnappy.so under stubs for the hadoop-snappy add-on. */
class SnappyAddOnTest extends DirectBufferCodecTest {
  private static final String PACKAGE = "org.apache.hadoop.io.compress.snappy.";
  private static final ChildFirstClassLoader JAR = ChildFirstClassLoader.createForStubs("0.4.19");

  @Override
  Compressor createCompressor(int bufferSize) throws Throwable {
    return JAR.create(Compressor.class, PACKAGE + "SnappyCompressor", bufferSize);
  }

  @Override
  Decompressor createDecompressor(int bufferSize) throws Throwable {
    return JAR.create(Decompressor.class, PACKAGE + "SnappyDecompressor", bufferSize);
  }

  @Override
  Format getFormat() {
    return Format.SNAPPY;
  }

  static Stream<Golden> listSnappyFiles() {
    return listGoldenFiles("snappy");
  }

  @ParameterizedTest
  @MethodSource("listSnappyFiles")
  void readsGoldenFiles(Golden golden) throws Throwable {
    assertArrayEquals(
        golden.readUncompressed(), decompress(createDecompressor(1 << 20), golden.readBytes()));
  }

  @Test
  void blockLargerThanBufferNamesSetting() throws Throwable {
    byte[] stream = Golden.read("hadoop-snappy/zeros.buf1m.snappy");
    assertFails(
        () -> decompress(createDecompressor(BUFFER_SIZE), stream),
        "io.compression.codec.snappy.buffersize");
  }
}
