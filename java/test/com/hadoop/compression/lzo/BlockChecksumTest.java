package com.hadoop.compression.lzo;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hadoop.compression.testing.Format;
import com.hadoop.compression.testing.Frames;
import com.hadoop.compression.testing.Samples;
import com.hadoop.compression.testing.Streams;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.Checksum;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The checksum of each block that {@link LzopCodec} writes. */
class BlockChecksumTest {
  private static final int FLAGS_OFFSET = 17;
  private static final int CHECKSUM_OFFSET = Frames.LZOP_HEADER_LENGTH + 8;
  private static final int PAYLOAD_OFFSET = CHECKSUM_OFFSET + 4;
  private static final int CORRUPTION_COUNT = 120_000;

  private final CompressionCodec codec = Format.LZOP.createCodec();

  @Test
  void writesCrc32() throws IOException {
    byte[] csv = generateCsv();
    ByteBuffer file = ByteBuffer.wrap(Streams.compress(codec, csv, csv.length));
    assertEquals(0x100, file.getInt(FLAGS_OFFSET) & 0xffff);
    assertEquals(computeChecksum(new CRC32(), csv), file.getInt(CHECKSUM_OFFSET));
  }

  /** Flips every bit of the block, then replaces random bytes. */
  @Test
  void corruptBlockNeverReturnsWrongByte() throws IOException {
    byte[] csv = generateCsv();
    byte[] file = Streams.compress(codec, csv, csv.length);
    int blockLength = file.length - Frames.LZOP_HEADER_LENGTH;
    byte[] output = new byte[2 * csv.length];
    Random random = new Random(1);
    int errorCount = 0;
    for (int index = 0; index < CORRUPTION_COUNT; index++) {
      boolean flipsBit = index < 8 * blockLength;
      int offset = Frames.LZOP_HEADER_LENGTH + (flipsBit ? index / 8 : random.nextInt(blockLength));
      int mask = flipsBit ? 1 << index % 8 : 1 + random.nextInt(255);
      file[offset] ^= (byte) mask;
      int length = 0;
      try (InputStream in = codec.createInputStream(new ByteArrayInputStream(file))) {
        for (int count; (count = in.read(output, length, output.length - length)) > 0; ) {
          length += count;
        }
        assertEquals(csv.length, length);
      } catch (IOException expected) {
        errorCount++;
      }
      assertTrue(
          Arrays.equals(Arrays.copyOf(csv, length), Arrays.copyOf(output, length)),
          () -> "wrong output with mask " + mask + " at offset " + offset);
      file[offset] ^= (byte) mask;
    }
    // A changed match distance may select equal bytes, which is no error.
    assertTrue(errorCount > CORRUPTION_COUNT * 0.9, "errorCount " + errorCount);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"1413,1423|11413,423", "312|231", "121|202"})
  void rejectsAdler32Collision(String original, String corrupt) throws IOException {
    byte[] originalBytes = Samples.utf8(original);
    byte[] corruptBytes = Samples.utf8(corrupt);
    assertFalse(Arrays.equals(originalBytes, corruptBytes));
    assertEquals(
        computeChecksum(new Adler32(), originalBytes),
        computeChecksum(new Adler32(), corruptBytes));
    // Input this short is stored, so the payload is the text itself.
    byte[] file = Streams.compress(codec, originalBytes, originalBytes.length);
    System.arraycopy(corruptBytes, 0, file, PAYLOAD_OFFSET, corruptBytes.length);
    Streams.assertFails(() -> Streams.decompress(codec, file), "CRC-32");
    Streams.assertFails(() -> readWithoutHeader(file), "CRC-32");
  }

  @Test
  void acceptsAdler32OnlyWithoutHeader() throws IOException {
    byte[] csv = generateCsv();
    byte[] file = Streams.compress(codec, csv, csv.length);
    assertArrayEquals(csv, readWithoutHeader(file));
    ByteBuffer.wrap(file).putInt(CHECKSUM_OFFSET, computeChecksum(new Adler32(), csv));
    assertArrayEquals(csv, readWithoutHeader(file));
    Streams.assertFails(() -> Streams.decompress(codec, file), "CRC-32");
  }

  /** Reads the blocks of {@code file} as a SequenceFile reader does. */
  private byte[] readWithoutHeader(byte[] file) throws IOException {
    CompressionInputStream in =
        codec.createInputStream(
            new ByteArrayInputStream(
                Arrays.copyOfRange(file, Frames.LZOP_HEADER_LENGTH, file.length)));
    in.resetState();
    return Streams.readAll(in);
  }

  private static byte[] generateCsv() {
    Random random = new Random(1);
    StringBuilder csv = new StringBuilder();
    for (int row = 0; row < 60; row++) {
      int time = 1400 + random.nextInt(30);
      csv.append("2013,1,").append(row / 10).append(',').append(time).append(',');
      csv.append(time + 10).append(',').append(random.nextInt(20)).append('\n');
    }
    return Samples.utf8(csv.toString());
  }

  private static int computeChecksum(Checksum checksum, byte[] bytes) {
    checksum.update(bytes, 0, bytes.length);
    return (int) checksum.getValue();
  }
}
