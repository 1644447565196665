package com.hadoop.compression.lzo;

import static com.hadoop.compression.testing.Streams.assertFails;
import static com.hadoop.compression.testing.Streams.assertFailsAfterValidPrefix;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hadoop.compression.testing.Format;
import com.hadoop.compression.testing.Frames;
import com.hadoop.compression.testing.Golden;
import com.hadoop.compression.testing.Samples;
import com.hadoop.compression.testing.Streams;
import io.airlift.compress.snappy.SnappyCompressor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.xerial.snappy.SnappyFramedOutputStream;
import org.xerial.snappy.SnappyOutputStream;

class CorruptInputTest {
  private static final byte[] LINES = Samples.generateLines(200_000);
  private static final byte[] FEW_LINES = Samples.generateLines(400);

  @ParameterizedTest
  @EnumSource
  void truncatedFileReturnsCompleteBlocksThenFails(Format format) throws IOException {
    byte[] compressed = format.compress(LINES, 256 << 10);
    int truncatedLength = compressed.length / 2;
    List<Frames.Frame> frames = Frames.parse(format, compressed);
    int completeLength =
        frames.stream()
            .filter(f -> f.end <= truncatedLength)
            .mapToInt(f -> f.uncompressedLength)
            .sum();
    int truncatedBlockOffset =
        frames.stream().filter(f -> f.end > truncatedLength).findFirst().get().offset;
    assertEquals(
        completeLength,
        assertFailsAfterValidPrefix(
            format.createCodec(),
            Arrays.copyOf(compressed, truncatedLength),
            LINES,
            "truncated",
            "at byte " + truncatedBlockOffset,
            "salvage"));
  }

  @ParameterizedTest
  @EnumSource
  void rejectsEveryDetectableTruncation(Format format) throws IOException {
    byte[] compressed = format.compress(FEW_LINES, 1024);
    List<Frames.Frame> frames = Frames.parse(format, compressed);
    CompressionCodec codec = format.createCodec();
    for (int truncatedLength = 1; truncatedLength < compressed.length; truncatedLength++) {
      int end = truncatedLength;
      boolean isUndetectable =
          format == Format.LZOP
              ? truncatedLength == Frames.LZOP_HEADER_LENGTH
              : frames.stream().anyMatch(f -> f.end == end);
      if (!isUndetectable) {
        assertFailsAfterValidPrefix(
            codec, Arrays.copyOf(compressed, truncatedLength), FEW_LINES, "at byte");
      }
    }
  }

  @Test
  void noFlippedBitInLzopFileReturnsWrongByte() throws IOException {
    byte[] compressed = Format.LZOP.compress(FEW_LINES, 1024);
    CompressionCodec codec = Format.LZOP.createCodec();
    for (int index = 0; index < compressed.length; index++) {
      byte[] corrupt = Samples.flipBit(compressed, index, index % 8);
      try {
        // A match may be moved to another copy of the same bytes.
        assertArrayEquals(FEW_LINES, Streams.decompress(codec, corrupt));
      } catch (IOException e) {
        assertFailsAfterValidPrefix(codec, corrupt, FEW_LINES, "at byte");
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"LZO_DEFLATE", "SNAPPY"})
  void flippedBitsWithoutChecksumsThrowOrReturnDeclaredLength(Format format) throws IOException {
    byte[] compressed = format.compress(FEW_LINES, 1024);
    CompressionCodec codec = format.createCodec();
    Random random = new Random(1);
    int rejectedCount = 0;
    for (int index = 0; index < compressed.length; index++) {
      try {
        byte[] corrupt = Samples.flipBit(compressed, index, random.nextInt(8));
        assertEquals(FEW_LINES.length, Streams.decompress(codec, corrupt).length);
      } catch (IOException e) {
        rejectedCount++;
      }
    }
    assertTrue(rejectedCount > compressed.length / 10, "" + rejectedCount);
  }

  @Test
  void lastBlockIsVerifiedBeforeItIsReturned() throws IOException {
    byte[] compressed = Golden.read("lzop-cli/logs.level3.lzo");
    byte[] corrupt = Samples.flipBit(compressed, compressed.length - 9, 0);
    assertEquals(
        2 * 262_144,
        assertFailsAfterValidPrefix(
            Format.LZOP.createCodec(), corrupt, Golden.read("plain/logs.txt"), "Adler-32"));
  }

  @Test
  void failedBlockLeavesNothingInCallersArrayAndFailsAgain() throws IOException {
    byte[] compressed = Format.LZOP.compress(FEW_LINES, 64 << 10);
    byte[] corrupt = Samples.flipBit(compressed, Frames.LZOP_HEADER_LENGTH + 8, 0);
    InputStream in = Format.LZOP.createCodec().createInputStream(new ByteArrayInputStream(corrupt));
    byte[] target = new byte[1 << 16];
    assertFails(() -> in.read(target), "CRC-32");
    assertArrayEquals(new byte[target.length], target);
    assertFails(in::read, "CRC-32");
  }

  @Test
  void lengthCorruptedToZeroIsNotEndMarker() throws IOException {
    // Calls of 1 KiB without a final LF fill each block to 0x40000 bytes.
    byte[] data = new byte[600_000];
    byte[] compressed =
        Streams.compress(
            Format.LZOP.createCodec(Format.createConfWithBufferSize(1 << 20)), data, 1024);
    int second = Frames.parse(Format.LZOP, compressed).get(1).offset;
    byte[] corrupt = Samples.flipBit(compressed, second + 1, 2);
    assertEquals(
        262_144,
        assertFailsAfterValidPrefix(Format.LZOP.createCodec(), corrupt, data, "end marker"));
  }

  @ParameterizedTest
  @EnumSource
  void appendedTextIsErrorButZeroPaddingIsNot(Format format) throws IOException {
    byte[] compressed = format.compress(FEW_LINES, 1024);
    assertArrayEquals(FEW_LINES, format.decompress(Samples.concat(compressed, new byte[10_000])));
    byte[] appended = Samples.concat(compressed, Samples.utf8("one more line\n"));
    assertEquals(
        FEW_LINES.length, assertFailsAfterValidPrefix(format.createCodec(), appended, FEW_LINES));
  }

  @ParameterizedTest
  @EnumSource
  void rejectsDeclaredLengthOverLimit(Format format) throws IOException {
    byte[] compressed = format.compress(FEW_LINES, 64 << 10);
    int block = Frames.parse(format, compressed).get(0).offset;
    ByteBuffer.wrap(compressed).putInt(block, 2_000_000_000).putInt(block + 4, 1_000_000_000);
    assertFails(() -> format.decompress(compressed), "limit of 67108864", "at byte " + block);
  }

  @Test
  void emptyLzopFileHasNoData() throws IOException {
    assertEquals(0, Format.LZOP.decompress(new byte[0]).length);
    assertEquals(0, Format.LZOP.decompress(new byte[4]).length);
    assertFails(() -> Format.LZOP.decompress(new byte[4096]), "not an lzop file");
  }

  @ParameterizedTest
  @EnumSource
  void readsOtherContainersAndNamesUnsupportedFormats(Format format) throws IOException {
    assertFails(() -> Format.LZOP.decompress(FEW_LINES), "not an lzop file");
    for (byte[] expected : new byte[][] {Samples.utf8("hello"), FEW_LINES, LINES}) {
      assertFails(() -> format.decompress(compressWith(GZIPOutputStream::new, expected)), "gzip");
      byte[][] files = {
        Format.LZOP.compress(expected, 1 << 16),
        Format.LZO_DEFLATE.compress(expected, 1 << 16),
        Format.SNAPPY.compress(expected, 1 << 16),
        compressWith(SnappyFramedOutputStream::new, expected),
        compressWith(SnappyOutputStream::new, expected),
        compressRawSnappy(expected)
      };
      for (byte[] file : files) {
        assertArrayEquals(expected, format.decompress(file));
      }
    }
  }

  private interface Wrapper {
    OutputStream wrap(OutputStream out) throws IOException;
  }

  private static byte[] compressWith(Wrapper wrapper, byte[] uncompressed) throws IOException {
    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    try (OutputStream out = wrapper.wrap(compressed)) {
      out.write(uncompressed);
    }
    return compressed.toByteArray();
  }

  private static byte[] compressRawSnappy(byte[] uncompressed) {
    byte[] compressed = new byte[2 * uncompressed.length + 64];
    return Arrays.copyOf(
        compressed,
        new SnappyCompressor()
            .compress(uncompressed, 0, uncompressed.length, compressed, 0, compressed.length));
  }
}
