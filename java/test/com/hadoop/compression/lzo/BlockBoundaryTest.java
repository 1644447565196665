package com.hadoop.compression.lzo;

import static com.hadoop.compression.testing.Samples.utf8;
import static java.util.Arrays.asList;
import static java.util.stream.Collectors.toList;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hadoop.compression.testing.Format;
import com.hadoop.compression.testing.Frames;
import com.hadoop.compression.testing.Samples;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Where blocks end, and so where the data of a file ends if its writer is running or was killed.
 */
class BlockBoundaryTest {
  private static final int BUFFER_SIZE = 1024;

  @ParameterizedTest
  @EnumSource
  void blocksEndAfterRowsAndAreNearlyFull(Format format) throws IOException {
    byte[] text = Samples.generateLines(2000);
    List<byte[]> rows = new ArrayList<>();
    List<byte[]> fields = new ArrayList<>();
    List<byte[]> singleBytes = new ArrayList<>();
    for (int row = 0; row < 2000; row++) {
      rows.add(utf8("line " + row + "\n"));
      fields.addAll(asList(utf8("line"), utf8(" "), utf8("" + row), utf8("\n")));
    }
    for (byte value : text) {
      singleBytes.add(new byte[] {value});
    }
    List<byte[]> largeCalls =
        asList(Arrays.copyOf(text, 5003), Arrays.copyOfRange(text, 5003, text.length));
    int maxLength = getMaxBlockLength(format);
    for (List<byte[]> calls : asList(rows, fields, singleBytes, largeCalls)) {
      List<Integer> lengths = writeBlocks(format, calls);
      int end = 0;
      for (int length : lengths.subList(0, lengths.size() - 1)) {
        end += length;
        assertEquals('\n', text[end - 1]);
        assertTrue(length > maxLength - "line 1999\n".length(), "block length " + length);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void blocksWithoutRowsEndBetweenCalls(Format format) throws IOException {
    int max = getMaxBlockLength(format);
    assertEquals(
        asList(700, 350, max, 5),
        writeBlocks(
            format,
            asList(new byte[350], new byte[350], new byte[350], new byte[max], new byte[5])));
  }

  @ParameterizedTest
  @EnumSource
  void onlyCallsLargerThanBlockAreDivided(Format format) throws IOException {
    int max = getMaxBlockLength(format);
    Random random = new Random(1);
    List<byte[]> calls = new ArrayList<>();
    TreeMap<Integer, Integer> callLengthsByStart = new TreeMap<>();
    for (int start = 0; calls.size() < 3000; ) {
      int[] lengths = {2, 2 + random.nextInt(max), max - 1, max, max + 1, 3 * max};
      byte[] call = new byte[lengths[random.nextInt(lengths.length)]];
      call[random.nextBoolean() ? call.length - 1 : random.nextInt(call.length)] = '\n';
      calls.add(call);
      callLengthsByStart.put(start, call.length);
      start += call.length;
    }
    List<Integer> lengths = writeBlocks(format, calls);
    int end = 0;
    int previousEnd = 0;
    for (int length : lengths.subList(0, lengths.size() - 1)) {
      end += length;
      assertTrue(length <= max && (format != Format.LZOP || length > 1), "length " + length);
      int callStart = callLengthsByStart.floorKey(end);
      // One leftover byte cannot be an lzop block, so it counts toward the next call.
      int leftover = format == Format.LZOP && callStart == previousEnd + 1 ? 1 : 0;
      assertTrue(
          callStart == end || callLengthsByStart.get(callStart) + leftover > max, "end " + end);
      previousEnd = end;
    }
  }

  @Test
  void oneByteRowDoesNotBecomeFinishMarker() throws IOException {
    int max = getMaxBlockLength(Format.LZOP);
    byte[] lineFeed = {'\n'};
    assertEquals(asList(max, 3), writeBlocks(Format.LZOP, asList(lineFeed, new byte[max + 2])));
    assertEquals(
        asList(max, 3), writeBlocks(Format.LZOP, asList(lineFeed, new byte[max], new byte[2])));
    assertEquals(
        asList(11, max), writeBlocks(Format.LZOP, asList(lineFeed, new byte[10], new byte[max])));
    assertEquals(
        asList(max, 3),
        writeBlocks(Format.LZOP, asList(Samples.concat(lineFeed, new byte[max + 2]))));
  }

  private static int getMaxBlockLength(Format format) throws IOException {
    return writeBlocks(format, asList(new byte[2 * BUFFER_SIZE])).get(0);
  }

  /** Returns the blocks' uncompressed lengths. One-byte calls use {@code write(int)}. */
  private static List<Integer> writeBlocks(Format format, List<byte[]> calls) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (OutputStream out =
        format.createCodec(Format.createConfWithBufferSize(BUFFER_SIZE)).createOutputStream(file)) {
      for (byte[] call : calls) {
        if (call.length == 1) {
          out.write(call[0]);
        } else {
          out.write(call);
        }
      }
    }
    assertArrayEquals(
        Samples.concat(calls.toArray(new byte[0][])), format.decompress(file.toByteArray()));
    return Frames.parse(format, file.toByteArray()).stream()
        .map(frame -> frame.uncompressedLength)
        .filter(length -> length > 0)
        .collect(toList());
  }
}
