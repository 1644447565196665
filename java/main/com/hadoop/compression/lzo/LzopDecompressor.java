package com.hadoop.compression.lzo;

import java.io.IOException;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.Checksum;

/**
 * An LZO1X decompressor that also computes checksums of its input and output, for callers that
 * parse an lzop file themselves. {@link LzopInputStream} verifies blocks in the native library
 * instead.
 */
public class LzopDecompressor extends LzoDecompressor {
  private final Map<DChecksum, Checksum> uncompressedChecksums = new EnumMap<>(DChecksum.class);
  private final Map<CChecksum, Checksum> compressedChecksums = new EnumMap<>(CChecksum.class);

  /** {@code bufferSize} is ignored: buffers are sized by the blocks. */
  public LzopDecompressor(int bufferSize) {
    super(CompressionStrategy.LZO1X_SAFE, bufferSize);
  }

  /** Adds checksums to those that are computed. */
  public synchronized void initHeaderFlags(EnumSet<DChecksum> dflags, EnumSet<CChecksum> cflags) {
    for (DChecksum kind : dflags) {
      uncompressedChecksums.put(kind, createChecksum(kind.getChecksumClass()));
    }
    for (CChecksum kind : cflags) {
      compressedChecksums.put(kind, createChecksum(kind.getChecksumClass()));
    }
  }

  /** Replaces the checksums, since a pooled instance may have those of another file. */
  synchronized void setHeaderFlags(int flags) {
    uncompressedChecksums.clear();
    compressedChecksums.clear();
    EnumSet<DChecksum> uncompressed = EnumSet.allOf(DChecksum.class);
    EnumSet<CChecksum> compressed = EnumSet.allOf(CChecksum.class);
    uncompressed.removeIf(kind -> (kind.getHeaderMask() & flags) == 0);
    compressed.removeIf(kind -> (kind.getHeaderMask() & flags) == 0);
    initHeaderFlags(uncompressed, compressed);
  }

  /** How many checksums a compressed block has. */
  public synchronized int getChecksumsCount() {
    return uncompressedChecksums.size() + compressedChecksums.size();
  }

  /** How many of them cover the compressed bytes. */
  public synchronized int getCompressedChecksumsCount() {
    return compressedChecksums.size();
  }

  /** How many of them cover the uncompressed bytes. */
  public synchronized int getDecompressedChecksumsCount() {
    return uncompressedChecksums.size();
  }

  /** Resets all checksums, for the next block. */
  public synchronized void resetChecksum() {
    uncompressedChecksums.values().forEach(Checksum::reset);
    compressedChecksums.values().forEach(Checksum::reset);
  }

  /** Whether the output since {@link #resetChecksum} has this checksum. */
  public synchronized boolean verifyDChecksum(DChecksum kind, int checksum) {
    return (int) uncompressedChecksums.get(kind).getValue() == checksum;
  }

  /** Whether the input since {@link #resetChecksum} has this checksum. */
  public synchronized boolean verifyCChecksum(CChecksum kind, int checksum) {
    return (int) compressedChecksums.get(kind).getValue() == checksum;
  }

  @Override
  public synchronized void setInput(byte[] b, int off, int len) {
    super.setInput(b, off, len);
    compressedChecksums.values().forEach(checksum -> checksum.update(b, off, len));
  }

  @Override
  public synchronized int decompress(byte[] b, int off, int len) throws IOException {
    int count = super.decompress(b, off, len);
    uncompressedChecksums.values().forEach(checksum -> checksum.update(b, off, count));
    return count;
  }

  private static Checksum createChecksum(Class<? extends Checksum> type) {
    return type == Adler32.class ? new Adler32() : new CRC32();
  }
}
