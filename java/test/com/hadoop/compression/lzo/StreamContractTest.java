package com.hadoop.compression.lzo;

import static com.hadoop.compression.testing.Streams.assertFails;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hadoop.compression.testing.Format;
import com.hadoop.compression.testing.Frames;
import com.hadoop.compression.testing.Samples;
import com.hadoop.compression.testing.Streams;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The stream contract for valid data. */
class StreamContractTest {
  private static final byte[] LINES = Samples.generateLines(30_000);

  @ParameterizedTest
  @EnumSource
  void anyMixOfCallsRoundTrips(Format format) throws IOException {
    byte[] uncompressed =
        Samples.concat(LINES, Samples.generateRandomBytes(100_000, 1), new byte[300_000], LINES);
    for (int seed = 0; seed < 12; seed++) {
      Random random = new Random(seed);
      CompressionCodec codec =
          format.createCodec(Format.createConfWithBufferSize(512 << random.nextInt(13)));
      ByteArrayOutputStream compressed = new ByteArrayOutputStream();
      try (CompressionOutputStream out = codec.createOutputStream(compressed)) {
        for (int position = 0; position < uncompressed.length; ) {
          out.write(uncompressed[position++]);
          int length =
              Math.min(random.nextInt(2 << random.nextInt(20)), uncompressed.length - position);
          out.write(uncompressed, position, length);
          position += length;
          if (random.nextInt(8) == 0) {
            out.flush();
            out.finish();
            out.resetState();
          }
        }
      }
      byte[] read = new byte[uncompressed.length];
      InputStream in =
          format
              .createCodec()
              .createInputStream(new ByteArrayInputStream(compressed.toByteArray()));
      for (int position = 0; position < uncompressed.length; ) {
        read[position++] = (byte) in.read();
        position +=
            in.read(
                read,
                position,
                Math.min(random.nextInt(2 << random.nextInt(20)), uncompressed.length - position));
      }
      assertArrayEquals(uncompressed, read, "seed " + seed);
      assertEquals(-1, in.read());
      assertEquals(-1, in.read(read));
    }
  }

  @ParameterizedTest
  @EnumSource
  void blocksOfAnySizeReadUnderAnySetting(Format format) throws IOException {
    byte[] uncompressed =
        Samples.concat(Samples.generateLines(200_000), Samples.generateRandomBytes(1 << 20, 1));
    byte[] compressed = format.compress(uncompressed, 8 << 20);
    assertArrayEquals(
        uncompressed,
        Streams.decompress(format.createCodec(Format.createConfWithBufferSize(1024)), compressed));
  }

  @ParameterizedTest
  @EnumSource
  void concatenatedFilesReadAsOne(Format format) throws IOException {
    byte[] empty = format.compress(new byte[0], 4096);
    byte[] full = format.compress(LINES, 4096);
    assertArrayEquals(
        Samples.concat(LINES, LINES),
        format.decompress(Samples.concat(empty, full, empty, empty, full, empty)));
  }

  @ParameterizedTest
  @EnumSource
  void finishedStreamIsCompleteButFlushedStreamIsNot(Format format) throws IOException {
    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    CompressionOutputStream out = format.createCodec().createOutputStream(compressed);
    out.write(LINES);
    out.flush();
    if (format == Format.LZOP) {
      assertFails(() -> format.decompress(compressed.toByteArray()), "end marker");
    }
    out.finish();
    assertArrayEquals(LINES, format.decompress(compressed.toByteArray()));
    assertFails(() -> out.write(1), "write beyond end of stream");
  }

  @ParameterizedTest
  @EnumSource
  void sourceIsNeverReadBeyondCurrentBlock(Format format) throws IOException {
    byte[] compressed = format.compress(LINES, 8192);
    List<Frames.Frame> frames = Frames.parse(format, compressed);
    ByteArrayInputStream source = new ByteArrayInputStream(compressed);
    InputStream in = format.createCodec().createInputStream(source);
    assertEquals(frames.get(0).offset, compressed.length - source.available());

    assertEquals(
        frames.get(3).offset - frames.get(0).offset,
        source.skip(frames.get(3).offset - frames.get(0).offset));
    byte[] buffer = new byte[1 << 16];
    for (int block = 3; block < 6; block++) {
      int length = frames.get(block).uncompressedLength;
      assertEquals(length, in.read(buffer));
      assertArrayEquals(
          Arrays.copyOfRange(LINES, block * length, (block + 1) * length),
          Arrays.copyOf(buffer, length));
      assertEquals(frames.get(block).end, compressed.length - source.available());
    }
    if (format == Format.LZOP) {
      assertEquals(
          frames.get(5).end - frames.get(3).offset,
          ((LzopInputStream) in).getCompressedBytesRead());
    }
  }

  @ParameterizedTest
  @EnumSource
  void readModifiesOnlyReturnedRange(Format format) throws IOException {
    byte[] uncompressed = Samples.generateLines(1000);
    byte[] target = new byte[uncompressed.length + 2000];
    Arrays.fill(target, (byte) '#');
    byte[] expected = target.clone();
    System.arraycopy(uncompressed, 0, expected, 100, uncompressed.length);
    InputStream in =
        format
            .createCodec()
            .createInputStream(new ByteArrayInputStream(format.compress(uncompressed, 1 << 16)));
    assertEquals(uncompressed.length, in.read(target, 100, target.length - 200));
    assertArrayEquals(expected, target);
  }

  @ParameterizedTest
  @EnumSource
  void skipAndAvailableBehaveAsInHadoopsStreams(Format format) throws IOException {
    InputStream in =
        format
            .createCodec()
            .createInputStream(new ByteArrayInputStream(format.compress(LINES, 4096)));
    assertEquals(100_000, in.skip(100_000));
    assertEquals(LINES[100_000], in.read());
    assertTrue(in.available() > 0);
    assertEquals(LINES.length - 100_001, in.skip(Long.MAX_VALUE));
    assertEquals(0, in.available());
  }

  @ParameterizedTest
  @EnumSource
  void invalidRangesAreRejected(Format format) throws IOException {
    InputStream in =
        format
            .createCodec()
            .createInputStream(new ByteArrayInputStream(format.compress(LINES, 4096)));
    OutputStream out = format.createCodec().createOutputStream(new ByteArrayOutputStream());
    for (int[] range : new int[][] {{-1, 1}, {0, -1}, {5, 6}, {Integer.MAX_VALUE, 2}}) {
      assertThrows(
          IndexOutOfBoundsException.class, () -> in.read(new byte[10], range[0], range[1]));
      assertThrows(
          IndexOutOfBoundsException.class, () -> out.write(new byte[10], range[0], range[1]));
    }
    assertThrows(NullPointerException.class, () -> in.read(null, 0, 1));
    assertThrows(NullPointerException.class, () -> out.write(null, 0, 1));
  }

  @ParameterizedTest
  @EnumSource
  void sourceExceptionIsPropagated(Format format) throws IOException {
    IOException failure = new IOException("disk failure");
    InputStream failing =
        new InputStream() {
          private final InputStream start =
              new ByteArrayInputStream(format.compress(LINES, 4096), 0, 5000);

          @Override
          public int read() throws IOException {
            if (start.available() == 0) {
              throw failure;
            }
            return start.read();
          }
        };
    assertSame(
        failure,
        assertThrows(
            IOException.class,
            () -> Streams.readAll(format.createCodec().createInputStream(failing))));
  }

  @ParameterizedTest
  @EnumSource
  void afterFailedWriteNothingMoreIsWrittenAndCloseFails(Format format) throws IOException {
    FailingOnce target = new FailingOnce();
    CompressionOutputStream out = format.createCodec().createOutputStream(target);
    target.failNext = true;
    long written = target.written;
    assertFails(() -> out.write(LINES), "disk full");
    assertFails(() -> out.write(1), "disk full");
    assertFails(out::finish, "disk full");
    assertFalse(target.closed);
    assertFails(out::close, "disk full");
    out.close();
    assertTrue(target.closed);
    assertEquals(written, target.written);
  }

  @Test
  void exceptionRethrownByTargetCloseIsPropagated() throws IOException {
    IOException failure = new IOException("over quota");
    OutputStream target = Streams.createFailingStream(failure);
    OutputStream out = Format.LZO_DEFLATE.createCodec().createOutputStream(target);
    out.write(1);
    assertSame(failure, assertThrows(IOException.class, out::close));
  }

  @Test
  void wrapperThatFlushesAsItClosesMayBeClosedTwice() throws IOException {
    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    CompressionOutputStream out = Format.LZOP.createCodec().createOutputStream(compressed);
    out.write(LINES);
    for (int iteration = 0; iteration < 2; iteration++) {
      out.finish();
      out.flush();
      out.resetState();
      out.close();
    }
    assertFails(() -> out.write(1), "closed");
    assertArrayEquals(LINES, Format.LZOP.decompress(compressed.toByteArray()));
  }

  @Test
  void indexedStreamListsEveryBlock() throws IOException {
    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    ByteArrayOutputStream index = new ByteArrayOutputStream();
    LzopCodec codec = (LzopCodec) Format.LZOP.createCodec(Format.createConfWithBufferSize(4096));
    try (CompressionOutputStream out =
        codec.createIndexedOutputStream(compressed, new DataOutputStream(index))) {
      out.write(LINES);
      out.finish();
      out.resetState();
      out.write(Samples.generateRandomBytes(10_000, 1));
    }
    List<Frames.Frame> frames = Frames.parse(Format.LZOP, compressed.toByteArray());
    ByteBuffer expected = ByteBuffer.allocate(Long.BYTES * (frames.size() - 1));
    frames.subList(0, frames.size() - 1).forEach(frame -> expected.putLong(frame.offset));
    assertArrayEquals(expected.array(), index.toByteArray());
  }

  private static final class FailingOnce extends OutputStream {
    boolean failNext;
    boolean closed;
    long written;

    @Override
    public void write(int value) throws IOException {
      if (failNext) {
        failNext = false;
        throw new IOException("disk full");
      }
      written++;
    }

    @Override
    public void close() {
      closed = true;
    }
  }
}
