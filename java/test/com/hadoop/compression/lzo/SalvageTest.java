package com.hadoop.compression.lzo;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.hadoop.compression.internal.stream.BlockInputStream;
import com.hadoop.compression.internal.stream.Salvage;
import com.hadoop.compression.testing.Format;
import com.hadoop.compression.testing.Frames;
import com.hadoop.compression.testing.Samples;
import com.hadoop.compression.testing.Streams;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.io.compress.CompressionInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SalvageTest {
  private static final byte[] LINES = Samples.generateLines(20_000);

  private Salvage salvage;

  @ParameterizedTest
  @EnumSource
  void salvageReturnsAllBytesOfValidFile(Format format) throws IOException {
    assertArrayEquals(LINES, readWithSalvage(format, format.compress(LINES, 8192)));
    assertEquals(0, salvage.getGapCount());
  }

  @ParameterizedTest
  @EnumSource
  void truncatedFileReturnsCompleteBlocksAndCountsSkippedBytes(Format format) throws IOException {
    byte[] compressed = format.compress(LINES, 8192);
    List<Frames.Frame> frames = Frames.parse(format, compressed);
    Frames.Frame third = frames.get(2);
    assertArrayEquals(
        Arrays.copyOf(LINES, sumLengths(frames, 2)),
        readWithSalvage(format, Arrays.copyOf(compressed, third.offset + 100)));
    assertEquals(1, salvage.getGapCount());
    assertEquals(100, salvage.getSkippedByteCount());
  }

  @ParameterizedTest
  @EnumSource
  void resynchronizesAfterOverwrittenHeaders(Format format) throws IOException {
    byte[] compressed = format.compress(LINES, 8192);
    List<Frames.Frame> frames = Frames.parse(format, compressed);
    for (byte fillByte : new byte[] {0, -1}) {
      byte[] corrupt = compressed.clone();
      Arrays.fill(corrupt, frames.get(2).offset + 50, frames.get(4).offset + 50, fillByte);
      assertArrayEquals(removeBlocks(2, 5, frames), readWithSalvage(format, corrupt));
      assertEquals(1, salvage.getGapCount());
      assertEquals(frames.get(5).offset - frames.get(2).offset, salvage.getSkippedByteCount());
    }
  }

  @Test
  void blockWithWrongChecksumIsDroppedWhole() throws IOException {
    byte[] compressed = Format.LZOP.compress(LINES, 8192);
    List<Frames.Frame> frames = Frames.parse(Format.LZOP, compressed);
    Frames.Frame second = frames.get(1);
    byte[] corrupt = Samples.flipBit(compressed, second.offset + 8, 0);
    assertArrayEquals(removeBlocks(1, 2, frames), readWithSalvage(Format.LZOP, corrupt));
    assertEquals(second.end - second.offset, salvage.getSkippedByteCount());
  }

  @Test
  void corruptHeaderLosesNoData() throws IOException {
    byte[] corrupt = Samples.flipBit(Format.LZOP.compress(LINES, 8192), 20, 3);
    assertArrayEquals(LINES, readWithSalvage(Format.LZOP, corrupt));
  }

  @Test
  void emptyFileReturnsNoBytes() throws IOException {
    assertEquals(0, readWithSalvage(Format.LZOP, new byte[0]).length);
  }

  @ParameterizedTest
  @EnumSource
  void fileWithoutValidBlockIsError(Format format) {
    Streams.assertFails(
        () -> readWithSalvage(format, Samples.generateRandomBytes(100_000, 2)),
        "no valid block in 100000 bytes");
  }

  @Test
  void segmentsOfContainerFileAreNeverSalvaged() throws IOException {
    byte[] corrupt = Samples.flipBit(Format.LZOP.compress(LINES, 8192), 100, 0);
    CompressionInputStream in =
        Format.LZOP
            .createCodec(Format.createConf(Salvage.KEY, "true"))
            .createInputStream(new ByteArrayInputStream(corrupt));
    in.resetState();
    Streams.assertFails(in::read, "at byte");
  }

  private byte[] readWithSalvage(Format format, byte[] compressed) throws IOException {
    BlockInputStream in =
        (BlockInputStream)
            format
                .createCodec(Format.createConf(Salvage.KEY, "true"))
                .createInputStream(new ByteArrayInputStream(compressed));
    salvage = in.getReader().getSalvage();
    return Streams.readAll(in);
  }

  private static int sumLengths(List<Frames.Frame> frames, int blockCount) {
    return frames.stream().limit(blockCount).mapToInt(frame -> frame.uncompressedLength).sum();
  }

  private static byte[] removeBlocks(int fromBlock, int toBlock, List<Frames.Frame> frames) {
    return Samples.concat(
        Arrays.copyOf(LINES, sumLengths(frames, fromBlock)),
        Arrays.copyOfRange(LINES, sumLengths(frames, toBlock), LINES.length));
  }
}
