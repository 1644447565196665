package com.hadoop.compression.lzo;

import static com.hadoop.compression.testing.Streams.assertFails;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hadoop.compression.snappy.FastSnappyCodec;
import com.hadoop.compression.testing.Format;
import com.hadoop.compression.testing.Samples;
import com.hadoop.compression.testing.Streams;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.concurrent.FutureTask;
import java.util.zip.Adler32;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.BlockCompressorStream;
import org.apache.hadoop.io.compress.BlockDecompressorStream;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.Compressor;
import org.apache.hadoop.io.compress.Decompressor;
import org.apache.hadoop.io.compress.DirectDecompressor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Compressors and decompressors, used directly instead of through the codecs' streams. */
class CompressorTest {
  private static final byte[] LINES = Samples.generateLines(3000);

  @ParameterizedTest
  @EnumSource(names = {"LZO_DEFLATE", "SNAPPY"})
  void worksWithHadoopBlockStreams(Format format) throws IOException {
    int size = 16 << 10;
    CompressionCodec codec = format.createCodec(Format.createConfWithBufferSize(size));
    byte[] uncompressed = Samples.concat(LINES, Samples.generateRandomBytes(50_000, 1), LINES);
    for (int writeLength : new int[] {100, uncompressed.length}) {
      ByteArrayOutputStream compressed = new ByteArrayOutputStream();
      try (OutputStream out =
          new BlockCompressorStream(compressed, codec.createCompressor(), size, size / 6 + 67)) {
        Streams.write(out, uncompressed, writeLength);
      }
      assertArrayEquals(uncompressed, format.decompress(compressed.toByteArray()));
      InputStream source = new ByteArrayInputStream(compressed.toByteArray());
      assertArrayEquals(
          uncompressed,
          Streams.readAll(new BlockDecompressorStream(source, codec.createDecompressor(), size)));
    }
  }

  @ParameterizedTest
  @EnumSource
  void failedDecodeExposesNoEarlierBlock(Format format) throws IOException {
    CompressionCodec codec = format.createCodec();
    byte[] compressed = compressBlock(codec.createCompressor(), LINES);
    Decompressor decompressor = codec.createDecompressor();
    byte[] uncompressed = new byte[LINES.length];
    decompressor.setInput(compressed, 0, compressed.length);
    assertEquals(10, decompressor.decompress(uncompressed, 0, 10));
    decompressor.setInput(compressed, 0, compressed.length / 2);
    assertFails(() -> decompressor.decompress(uncompressed, 0, uncompressed.length));
    assertFails(() -> decompressor.decompress(uncompressed, 0, uncompressed.length));

    decompressor.reset();
    assertEquals(0, decompressor.decompress(uncompressed, 0, uncompressed.length));
    decompressor.setInput(compressed, 0, compressed.length);
    assertEquals(
        uncompressed.length, decompressor.decompress(uncompressed, 0, uncompressed.length));
    assertArrayEquals(LINES, uncompressed);
    assertTrue(decompressor.finished());
  }

  @Test
  void reinitWithoutConfigurationKeepsSettings() throws IOException {
    Configuration conf =
        Format.createConf(
            LzoCodec.LZO_COMPRESSOR_KEY, "LZO1X_999", LzoCodec.LZO_COMPRESSION_LEVEL_KEY, "9");
    LzoCompressor compressor = new LzoCompressor(conf);
    byte[] level9Output = compressBlock(compressor, LINES);
    compressor.reinit(null);
    assertEquals(9, compressor.getCompressionLevel());
    assertArrayEquals(level9Output, compressBlock(compressor, LINES));
    compressor.reinit(Format.createConf());
    assertTrue(compressBlock(compressor, LINES).length > level9Output.length);
  }

  @ParameterizedTest
  @ValueSource(strings = {"LZO1X_1", "LZO1X_999"})
  void runsOnSmallThreadStack(String strategy) throws Exception {
    CompressionCodec codec =
        Format.LZOP.createCodec(Format.createConf(LzoCodec.LZO_COMPRESSOR_KEY, strategy));
    FutureTask<byte[]> roundTrip =
        new FutureTask<>(() -> Streams.decompress(codec, Streams.compress(codec, LINES, 1000)));
    new Thread(null, roundTrip, "small stack", 192 << 10).start();
    assertArrayEquals(LINES, roundTrip.get());
  }

  @Test
  void invalidSettingsAreRejectedBeforeAnythingIsWritten() {
    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    Configuration level =
        Format.createConf(
            LzoCodec.LZO_COMPRESSOR_KEY, "LZO1X_999", LzoCodec.LZO_COMPRESSION_LEVEL_KEY, "10");
    assertFails(() -> Format.LZOP.createCodec(level).createOutputStream(compressed), "10");
    assertFails(
        () ->
            Format.LZOP
                .createCodec(Format.createConfWithBufferSize(20))
                .createOutputStream(compressed),
        "buffer size");
    assertEquals(0, compressed.size());
    Configuration strategy = Format.createConf(LzoCodec.LZO_COMPRESSOR_KEY, "LZO9");
    assertThrows(
        IllegalArgumentException.class, () -> Format.LZOP.createCodec(strategy).createCompressor());
    Configuration noNatives = Format.createConf("hadoop.native.lib", "false");
    assertFalse(LzoCodec.isNativeLzoLoaded(noNatives));
    assertThrows(
        RuntimeException.class, () -> Format.LZOP.createCodec(noNatives).createCompressor());
  }

  @Test
  void supportsStoredBlocks() throws IOException {
    LzoCompressor compressor = new LzoCompressor();
    compressBlock(compressor, LINES);
    byte[] stored = compressor.uncompressedBytes();
    LzoDecompressor decompressor = new LzoDecompressor();
    decompressor.setCurrentBlockUncompressed(true);
    decompressor.reset();
    decompressor.setInput(stored, 0, stored.length);
    byte[] uncompressed = new byte[LINES.length];
    assertEquals(
        uncompressed.length, decompressor.decompress(uncompressed, 0, uncompressed.length));
    assertArrayEquals(LINES, uncompressed);
  }

  @Test
  void lzopDecompressorChecksumsItsOutput() throws IOException {
    LzopDecompressor decompressor = new LzopDecompressor(1024);
    decompressor.initHeaderFlags(EnumSet.of(DChecksum.F_ADLER32D), EnumSet.noneOf(CChecksum.class));
    byte[] compressed = compressBlock(new LzoCompressor(), LINES);
    decompressor.setInput(compressed, 0, compressed.length);
    assertEquals(LINES.length, decompressor.decompress(new byte[LINES.length], 0, LINES.length));
    Adler32 checksum = new Adler32();
    checksum.update(LINES);
    assertTrue(decompressor.verifyDChecksum(DChecksum.F_ADLER32D, (int) checksum.getValue()));
    assertFalse(decompressor.verifyDChecksum(DChecksum.F_ADLER32D, (int) checksum.getValue() + 1));
  }

  @Test
  void directDecompressorAdvancesBothBuffersAndRespectsLimit() throws IOException {
    FastSnappyCodec codec = (FastSnappyCodec) Format.SNAPPY.createCodec();
    byte[] compressed = compressBlock(codec.createCompressor(), LINES);
    ByteBuffer source = ByteBuffer.allocateDirect(compressed.length + 3);
    source.put(new byte[3]).put(compressed).position(3);
    ByteBuffer target = ByteBuffer.allocateDirect(LINES.length + 10);
    DirectDecompressor decompressor = codec.createDirectDecompressor();

    target.position(5).limit(LINES.length + 4);
    assertFails(() -> decompressor.decompress(source, target));
    assertThrows(
        IllegalArgumentException.class,
        () -> decompressor.decompress(ByteBuffer.wrap(compressed), target));
    target.limit(LINES.length + 5);
    decompressor.decompress(source, target);
    assertFalse(source.hasRemaining() || target.hasRemaining());
    byte[] uncompressed = new byte[LINES.length];
    target.position(5);
    target.get(uncompressed);
    assertArrayEquals(LINES, uncompressed);
  }

  private static byte[] compressBlock(Compressor compressor, byte[] uncompressed)
      throws IOException {
    compressor.setInput(uncompressed, 0, uncompressed.length);
    compressor.finish();
    byte[] compressed = new byte[2 * uncompressed.length];
    int length = compressor.compress(compressed, 0, compressed.length);
    assertTrue(compressor.finished());
    assertEquals(uncompressed.length, compressor.getBytesRead());
    assertEquals(length, compressor.getBytesWritten());
    return Arrays.copyOf(compressed, length);
  }
}
