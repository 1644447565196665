package com.hadoop.compression.natives;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.hadoop.compression.testing.Format;
import com.hadoop.compression.testing.Samples;
import com.hadoop.compression.testing.Streams;
import java.nio.file.Paths;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** libgplcompression.so under the real hadoop-lzo jar that HADOOP_LZO_JAR names, if it is set. */
class RealHadoopLzoTest {
  @TestFactory
  Stream<DynamicTest> writesStreamsAndReadsBlocksLargerThanItsBuffers() {
    String path = System.getenv("HADOOP_LZO_JAR");
    if (path == null) {
      return Stream.empty();
    }
    ChildFirstClassLoader jar = ChildFirstClassLoader.createForHadoopLzo(Paths.get(path));
    return Stream.of(
        dynamicTest("LzoCodec", () -> assertInteroperates(jar, "LzoCodec", Format.LZO_DEFLATE)),
        dynamicTest("LzopCodec", () -> assertInteroperates(jar, "LzopCodec", Format.LZOP)));
  }

  private static void assertInteroperates(ChildFirstClassLoader jar, String name, Format format)
      throws Throwable {
    CompressionCodec codec =
        jar.create(CompressionCodec.class, "com.hadoop.compression.lzo." + name);
    ((Configurable) codec).setConf(Format.createConfWithBufferSize(64 << 10));
    byte[] uncompressed =
        Samples.concat(Samples.generateLines(100_000), Samples.generateRandomBytes(300_000, 1));
    assertArrayEquals(uncompressed, format.decompress(Streams.compress(codec, uncompressed, 1000)));
    assertArrayEquals(
        uncompressed, Streams.decompress(codec, format.compress(uncompressed, 256 << 10)));
  }
}
