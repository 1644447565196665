package com.hadoop.compression.lzo;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import com.hadoop.compression.testing.Format;
import com.hadoop.compression.testing.Golden;
import com.hadoop.compression.testing.Streams;
import com.hadoop.compression.testing.Subprocesses;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class GoldenFilesTest {
  static Stream<Golden> listStreams() {
    return Golden.list("lzop", "lzo_deflate", "snappy")
        .filter(golden -> golden.getStrategy() == null);
  }

  static Stream<Golden> listOtherFamilies() {
    return Golden.list("lzo_deflate")
        .filter(golden -> golden.getStrategy() != null && !isUnchecked(golden));
  }

  static Stream<Golden> listUncheckedFamilies() {
    return Golden.list("lzo_deflate").filter(GoldenFilesTest::isUnchecked);
  }

  static Stream<Golden> listSequenceFiles() {
    return Golden.list("sequencefile").filter(golden -> golden.name.contains(".lzo-"));
  }

  @ParameterizedTest
  @MethodSource("listStreams")
  void decodesWithDefaultSettings(Golden golden) throws IOException {
    assertArrayEquals(
        golden.readUncompressed(), Streams.decompress(createCodec(golden), golden.readBytes()));
  }

  @ParameterizedTest
  @MethodSource("listStreams")
  void decodesFromSourceWithShortReads(Golden golden) throws IOException {
    InputStream shortReadSource =
        new ByteArrayInputStream(golden.readBytes()) {
          private int readCount;

          @Override
          public synchronized int read(byte[] b, int off, int len) {
            return super.read(b, off, Math.min(len, readCount++ % 7));
          }
        };
    assertArrayEquals(
        golden.readUncompressed(),
        Streams.readAll(createCodec(golden).createInputStream(shortReadSource)));
  }

  @ParameterizedTest
  @MethodSource("listOtherFamilies")
  void otherFamiliesDecodeThroughSystemLibrary(Golden golden) throws IOException {
    try {
      assertArrayEquals(
          golden.readUncompressed(), Streams.decompress(createCodec(golden), golden.readBytes()));
    } catch (IOException e) {
      if (e.getMessage().contains("install")) {
        Subprocesses.skipForMissing("liblzo2");
      }
      throw e;
    }
  }

  @ParameterizedTest
  @MethodSource("listUncheckedFamilies")
  void familiesWithoutCheckedDecoderAreRejectedByName(Golden golden) {
    Streams.assertFails(
        () -> Streams.decompress(createCodec(golden), golden.readBytes()), golden.getStrategy());
  }

  @ParameterizedTest
  @MethodSource("listSequenceFiles")
  void sequenceFileValuesJoinToUncompressedFile(Golden golden) throws IOException {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    try (SequenceFile.Reader reader =
        new SequenceFile.Reader(
            golden.createConf(), SequenceFile.Reader.file(new Path(golden.getPath().toUri())))) {
      for (Text line = new Text(); reader.next(new LongWritable(), line); ) {
        joined.write(line.getBytes(), 0, line.getLength());
      }
    }
    assertArrayEquals(golden.readUncompressed(), joined.toByteArray());
  }

  private static boolean isUnchecked(Golden golden) {
    return "LZO1".equals(golden.getStrategy()) || "LZO1A".equals(golden.getStrategy());
  }

  private static CompressionCodec createCodec(Golden golden) {
    return Format.valueOf(golden.format.toUpperCase(Locale.ROOT)).createCodec(golden.createConf());
  }
}
