package com.hadoop.compression.splits;

import com.hadoop.compression.testing.Samples;
import io.airlift.compress.Compressor;
import io.airlift.compress.lzo.LzoCompressor;
import io.airlift.compress.snappy.SnappyCompressor;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.IntSupplier;
import java.util.function.UnaryOperator;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.Checksum;

/** Files with any flags and block lengths, from a writer that shares no code with the product. */
final class TestFileBuilder {
  static final int NO_FLAGS = 0;
  static final int ADLER = 0x1;
  static final int COMPRESSED_ADLER = 0x2;
  static final int CRC = 0x100;

  /** A flag that does not affect blocks, as in the output of {@code lzop -F}. */
  static final int UNIX = 0x03000000;

  static final int HEADER_LENGTH = 38;
  static final byte[] END_MARKER = new byte[4];

  private TestFileBuilder() {}

  static byte[] buildLzop(byte[] uncompressed, int flags, IntSupplier blockLengths) {
    return Samples.concat(
        buildHeader(flags), buildBlocks(uncompressed, flags, blockLengths, false), END_MARKER);
  }

  static byte[] buildHeader(int flags) {
    ByteBuffer header = ByteBuffer.allocate(HEADER_LENGTH);
    header.put(new byte[] {(byte) 0x89, 'L', 'Z', 'O', 0, '\r', '\n', 0x1a, '\n'});
    header.put(new byte[] {0x10, 0x10, 0x20, 0x60, 0x09, 0x40, 1, 5});
    header.putInt(flags).putInt(0644).putLong(0).put((byte) 0);
    return header
        .put(encodeChecksum(new Adler32(), Arrays.copyOfRange(header.array(), 9, 34)))
        .array();
  }

  static byte[] buildBlocks(
      byte[] uncompressed, int flags, IntSupplier lengths, boolean allStored) {
    return frameSegments(
        uncompressed,
        lengths,
        segment -> {
          byte[] compressed = allStored ? segment : compress(new LzoCompressor(), segment);
          boolean stored = compressed.length >= segment.length;
          return Samples.concat(
              encodeInt(segment.length),
              encodeInt(stored ? segment.length : compressed.length),
              (flags & ADLER) != 0 ? encodeChecksum(new Adler32(), segment) : new byte[0],
              (flags & CRC) != 0 ? encodeChecksum(new CRC32(), segment) : new byte[0],
              (flags & COMPRESSED_ADLER) != 0 && !stored
                  ? encodeChecksum(new Adler32(), compressed)
                  : new byte[0],
              stored ? segment : compressed);
        });
  }

  /** As in Hadoop's output, a group of several chunks is followed by a zero length. */
  static byte[] buildSnappy(byte[] uncompressed, IntSupplier groupLengths, int chunkLength) {
    Compressor compressor = new SnappyCompressor();
    return frameSegments(
        uncompressed,
        groupLengths,
        group ->
            Samples.concat(
                encodeInt(group.length),
                frameSegments(
                    group, () -> chunkLength, chunk -> prefixLength(compress(compressor, chunk))),
                group.length > chunkLength ? encodeInt(0) : new byte[0]));
  }

  /**
   * Groups whose one chunk is a single literal, so that the uncompressed bytes show in the file.
   */
  static byte[] buildSnappyLiterals(byte[] uncompressed, int groupLength) {
    return frameSegments(
        uncompressed,
        () -> groupLength,
        group -> {
          int n = group.length;
          byte[] length = {
            (byte) (n | 128), (byte) (n >> 7 | 128), (byte) (n >> 14 | 128), (byte) (n >> 21)
          };
          byte[] literal =
              Samples.concat(new byte[] {(byte) 0xfc}, encodeInt(Integer.reverseBytes(n - 1)));
          return Samples.concat(encodeInt(n), prefixLength(Samples.concat(length, literal, group)));
        });
  }

  static byte[] buildIndex(long... offsets) {
    ByteBuffer index = ByteBuffer.allocate(8 * offsets.length);
    index.asLongBuffer().put(offsets);
    return index.array();
  }

  private static byte[] frameSegments(
      byte[] uncompressed, IntSupplier lengths, UnaryOperator<byte[]> frame) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (int position = 0, end; position < uncompressed.length; position = end) {
      end = Math.min(uncompressed.length, position + lengths.getAsInt());
      byte[] framed = frame.apply(Arrays.copyOfRange(uncompressed, position, end));
      out.write(framed, 0, framed.length);
    }
    return out.toByteArray();
  }

  private static byte[] compress(Compressor compressor, byte[] uncompressed) {
    byte[] compressed = new byte[compressor.maxCompressedLength(uncompressed.length)];
    return Arrays.copyOf(
        compressed,
        compressor.compress(
            uncompressed, 0, uncompressed.length, compressed, 0, compressed.length));
  }

  private static byte[] prefixLength(byte[] chunk) {
    return Samples.concat(encodeInt(chunk.length), chunk);
  }

  private static byte[] encodeChecksum(Checksum checksum, byte[] bytes) {
    checksum.update(bytes, 0, bytes.length);
    return encodeInt((int) checksum.getValue());
  }

  private static byte[] encodeInt(int value) {
    return ByteBuffer.allocate(4).putInt(value).array();
  }
}
