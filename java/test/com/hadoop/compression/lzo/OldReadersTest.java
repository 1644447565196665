package com.hadoop.compression.lzo;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hadoop.compression.testing.Format;
import com.hadoop.compression.testing.Frames;
import com.hadoop.compression.testing.Samples;
import com.hadoop.compression.testing.Streams;
import com.hadoop.compression.testing.Subprocesses;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Clusters upgrade node by node, so the output must be readable by the previous codecs. */
class OldReadersTest {
  private static final byte[] MIXED =
      Samples.concat(
          Samples.generateLines(40_000),
          Samples.generateRandomBytes(600_000, 1),
          new byte[300_000]);

  @ParameterizedTest
  @EnumSource
  void everyBlockFitsBuffersOfReaderWithSameSetting(Format format) throws IOException {
    for (int size : new int[] {1024, 64 << 10, 256 << 10}) {
      int limit = size - (format == Format.SNAPPY ? size / 6 + 32 : size / 16 + 67);
      for (int writeLength : new int[] {100, limit, Integer.MAX_VALUE}) {
        byte[] compressed =
            Streams.compress(
                format.createCodec(Format.createConfWithBufferSize(size)), MIXED, writeLength);
        List<Frames.Frame> frames = parseBlocks(format, compressed);
        for (Frames.Frame frame : frames) {
          assertTrue(
              0 < frame.uncompressedLength && frame.uncompressedLength <= limit,
              "" + frame.uncompressedLength);
          assertTrue(frame.compressedLength <= size, "" + frame.compressedLength);
        }
        if (writeLength == limit) {
          assertEquals((MIXED.length + limit - 1) / limit, frames.size(), "blocks are full");
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void repeatedFinishWritesOneMemberWithoutZeroLength(Format format) throws IOException {
    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    try (CompressionOutputStream out = format.createCodec().createOutputStream(compressed)) {
      for (byte[] segment : new byte[][] {{}, MIXED, {}, {7}, {}}) {
        out.write(segment);
        out.finish();
        out.finish();
        out.resetState();
      }
    }
    assertTrue(
        parseBlocks(format, compressed.toByteArray()).stream()
            .allMatch(f -> f.uncompressedLength > 0));
    assertArrayEquals(
        Samples.concat(MIXED, new byte[] {7}),
        Streams.decompress(
            format.createBaselineCodec(Format.createConf()), compressed.toByteArray()));
  }

  @ParameterizedTest
  @CsvSource({"LZOP,42", "LZO_DEFLATE,4", "SNAPPY,4"})
  void emptyStreamIsOneZeroLength(Format format, int length) throws IOException {
    byte[] compressed = format.compress(new byte[0], 4096);
    assertEquals(length, compressed.length);
    assertEquals(0, Frames.parse(format, compressed).get(0).uncompressedLength);
    assertEquals(0, format.decompress(compressed).length);
  }

  @ParameterizedTest
  @EnumSource
  void aircompressorReadsWrittenStreams(Format format) throws IOException {
    for (byte[] uncompressed : new byte[][] {{}, {1}, MIXED}) {
      byte[] compressed = Streams.compress(format.createCodec(), uncompressed, 1000);
      assertArrayEquals(
          uncompressed,
          Streams.decompress(format.createBaselineCodec(Format.createConf()), compressed));
    }
  }

  @Test
  void lzopHeaderIsWrittenOnCreation() throws IOException {
    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    Format.LZOP.createCodec().createOutputStream(compressed);
    assertEquals(Frames.LZOP_HEADER_LENGTH, compressed.size());
  }

  @ParameterizedTest
  @ValueSource(strings = {"LZO1X_1", "LZO1X_11", "LZO1X_12", "LZO1X_15", "LZO1X_999"})
  void lzopReadsEveryStrategyEvenFromHugeBuffer(String strategy) throws Exception {
    Configuration conf = Format.createConfWithBufferSize(4 << 20);
    conf.set(LzoCodec.LZO_COMPRESSOR_KEY, strategy);
    for (byte[] uncompressed : new byte[][] {{}, {1}, MIXED}) {
      byte[] compressed = Streams.compress(Format.LZOP.createCodec(conf), uncompressed, 5000);
      Subprocesses.pipe(compressed, "lzop", "-t");
      assertArrayEquals(uncompressed, Subprocesses.pipe(compressed, "lzop", "-d"));
    }
  }

  @Test
  void lzopRejectsOtherFamilies() {
    Configuration conf = Format.createConf(LzoCodec.LZO_COMPRESSOR_KEY, "LZO1Y_1");
    Streams.assertFails(() -> Streams.compress(Format.LZOP.createCodec(conf), MIXED, 1), "LZO1Y_1");
  }

  /** All frames except the end marker, which must be the last frame of an lzop file. */
  private static List<Frames.Frame> parseBlocks(Format format, byte[] compressed) {
    List<Frames.Frame> frames = Frames.parse(format, compressed);
    if (format == Format.LZOP) {
      assertEquals(0, frames.remove(frames.size() - 1).uncompressedLength);
    }
    return frames;
  }
}
