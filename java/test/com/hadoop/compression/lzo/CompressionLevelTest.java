package com.hadoop.compression.lzo;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hadoop.compression.testing.Format;
import com.hadoop.compression.testing.Samples;
import com.hadoop.compression.testing.Streams;
import com.hadoop.compression.testing.Subprocesses;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.Compressor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.xerial.snappy.Snappy;

/** Other implementations read the output of every compression level. */
class CompressionLevelTest {
  private static final String SNAPPY_LEVEL_KEY = "io.compression.codec.snappy.compression.level";
  private static final byte[] TEXT = generateWords(20_000);
  private static final byte[] MIXED =
      Samples.concat(
          TEXT,
          Samples.generateLines(3000),
          generateSymbols(20, 30_000),
          generateSymbols(2, 40_000),
          Samples.generateRandomBytes(20_000, 1),
          new byte[100_000]);

  /** aircompressor rejects every lzop header that names LZO1X-999, including those of lzop. */
  @ParameterizedTest
  @EnumSource(names = {"LZO_DEFLATE", "SNAPPY"})
  void aircompressorReadsEveryLevel(Format format) throws IOException {
    CompressionCodec baseline = format.createBaselineCodec(Format.createConf());
    for (int level = 1; level <= 9; level++) {
      assertArrayEquals(
          MIXED, Streams.decompress(baseline, compress(format, level, MIXED)), "level " + level);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9})
  void lzopReadsEveryLevel(int level) throws Exception {
    assertArrayEquals(MIXED, Subprocesses.pipe(compress(Format.LZOP, level, MIXED), "lzop", "-d"));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 8, 9})
  void snappyJavaReadsEveryLevel(int level) throws IOException {
    ByteBuffer stream = ByteBuffer.wrap(compress(Format.SNAPPY, level, MIXED));
    ByteBuffer decoded = ByteBuffer.allocate(MIXED.length);
    while (stream.hasRemaining() && stream.getInt() > 0) {
      byte[] chunk = new byte[stream.getInt()];
      stream.get(chunk);
      decoded.put(Snappy.uncompress(chunk));
    }
    assertArrayEquals(MIXED, decoded.array());
  }

  @Test
  void snappyLevelsFrom7WriteLessAndLowerOnesAreTheDefault() throws IOException {
    byte[] byDefault = Streams.compress(Format.SNAPPY.createCodec(), MIXED, 5000);
    assertArrayEquals(byDefault, compress(Format.SNAPPY, 6, MIXED));
    for (int level = 7; level <= 9; level++) {
      assertTrue(compress(Format.SNAPPY, level, MIXED).length < byDefault.length, "level " + level);
    }
  }

  @Test
  void pooledSnappyCompressorTakesLevelFromReinit() throws IOException {
    Compressor compressor = Format.SNAPPY.createCodec().createCompressor();
    int defaultLength = measureBlock(compressor);
    compressor.reinit(createConf(9));
    assertTrue(measureBlock(compressor) < defaultLength);
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 0, 10})
  void rejectsSnappyLevelOutOfRange(int level) {
    Streams.assertFails(
        () -> compress(Format.SNAPPY, level, TEXT), "Snappy", "from 1 to 9, not " + level);
  }

  private static Configuration createConf(int level) {
    Configuration conf = Format.createConf(LzoCodec.LZO_COMPRESSOR_KEY, "LZO1X_999");
    conf.setInt(LzoCodec.LZO_COMPRESSION_LEVEL_KEY, level);
    conf.setInt(SNAPPY_LEVEL_KEY, level);
    return conf;
  }

  private static byte[] compress(Format format, int level, byte[] uncompressed) throws IOException {
    return Streams.compress(format.createCodec(createConf(level)), uncompressed, 5000);
  }

  private static int measureBlock(Compressor compressor) throws IOException {
    compressor.setInput(TEXT, 0, TEXT.length);
    compressor.finish();
    return compressor.compress(new byte[TEXT.length], 0, TEXT.length);
  }

  private static byte[] generateWords(int wordCount) {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder();
    for (int index = 0; index < wordCount; index++) {
      text.append(Integer.toString(random.nextInt(200) * 9_999_991, 36)).append(' ');
    }
    return Samples.utf8(text.toString());
  }

  /** With 20 symbols, levels 8 and 9 write 2-byte matches; with 2, all use their longest hashes. */
  private static byte[] generateSymbols(int symbolCount, int length) {
    Random random = new Random(symbolCount);
    byte[] symbols = new byte[length];
    for (int index = 0; index < length; index++) {
      symbols[index] = (byte) random.nextInt(symbolCount);
    }
    return symbols;
  }
}
