package com.hadoop.compression.lzo;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.hadoop.compression.testing.Format;
import com.hadoop.compression.testing.Samples;
import com.hadoop.compression.testing.Streams;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.xerial.snappy.SnappyFramedInputStream;

/** The codecs that Hadoop finds with no setting. */
class RegisteredCodecsTest {
  private final CompressionCodecFactory factory = new CompressionCodecFactory(Format.createConf());

  @Test
  void shortNamesSelectTheMainCodecs() {
    assertEquals(LzopCodec.class, factory.getCodecClassByName("lzop"));
    assertEquals(LzoCodec.class, factory.getCodecClassByName("lzo"));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 50_000})
  void snappyJavaReadsFramedOutput(int lineCount) throws IOException {
    byte[] uncompressed = Samples.generateLines(lineCount);
    byte[] compressed = Streams.compress(factory.getCodec(new Path("x.sz")), uncompressed, 1000);
    assertArrayEquals(
        uncompressed,
        Streams.readAll(new SnappyFramedInputStream(new ByteArrayInputStream(compressed))));
  }
}
