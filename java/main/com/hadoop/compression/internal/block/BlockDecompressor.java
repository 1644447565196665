package com.hadoop.compression.internal.block;

import com.hadoop.compression.internal.Ranges;
import com.hadoop.compression.internal.loader.NativeLibrary;
import java.io.IOException;
import org.apache.hadoop.io.compress.Decompressor;

/**
 * Decodes one raw block at a time, for callers that use a {@link Decompressor} directly. Its arrays
 * are sized by the data, never by the configuration.
 */
public abstract class BlockDecompressor implements Decompressor {
  /** {@code CodecPool} never frees an instance, so a reset drops arrays longer than this. */
  private static final int MAX_RETAINED_LENGTH = 1 << 20;

  private final int strategy;
  private byte[] compressed = Ranges.EMPTY;
  private int compressedLength;
  private byte[] uncompressed = Ranges.EMPTY;
  private int uncompressedPosition;
  private int uncompressedEnd;
  private boolean isInputConsumed;

  /** {@code strategy} is the ordinal of a decompression strategy. */
  protected BlockDecompressor(int strategy) {
    this.strategy = strategy;
  }

  /** Whether the input is a stored block, which is copied to the output unchanged. */
  protected boolean isCurrentBlockUncompressed() {
    return false;
  }

  @Override
  public synchronized void setInput(byte[] b, int off, int len) {
    Ranges.check(b, off, len);
    if (compressed.length < len) {
      compressed = new byte[len];
    }
    System.arraycopy(b, off, compressed, 0, len);
    compressedLength = len;
    uncompressedPosition = uncompressedEnd;
    isInputConsumed = false;
  }

  @Override
  public synchronized boolean needsInput() {
    return compressedLength == 0 && uncompressedPosition == uncompressedEnd;
  }

  @Override
  public synchronized int decompress(byte[] b, int off, int len) throws IOException {
    Ranges.check(b, off, len);
    if (compressedLength > 0) {
      uncompressedEnd = isCurrentBlockUncompressed() ? swapInStoredBlock() : decodeBlock();
      uncompressedPosition = 0;
      compressedLength = 0;
    }
    isInputConsumed = true;
    int count = Math.min(len, uncompressedEnd - uncompressedPosition);
    System.arraycopy(uncompressed, uncompressedPosition, b, off, count);
    uncompressedPosition += count;
    return count;
  }

  @Override
  public synchronized boolean finished() {
    return isInputConsumed && uncompressedPosition == uncompressedEnd;
  }

  /** Always 0: {@link #setInput} consumes all input. */
  @Override
  public int getRemaining() {
    return 0;
  }

  @Override
  public synchronized void reset() {
    compressedLength = 0;
    uncompressedPosition = 0;
    uncompressedEnd = 0;
    isInputConsumed = false;
    if (Math.max(compressed.length, uncompressed.length) > MAX_RETAINED_LENGTH) {
      compressed = Ranges.EMPTY;
      uncompressed = Ranges.EMPTY;
    }
  }

  @Override
  public boolean needsDictionary() {
    return false;
  }

  @Override
  public void setDictionary(byte[] b, int off, int len) {
    // Neither format has dictionaries.
  }

  @Override
  public void end() {
    // No native memory is held.
  }

  private int swapInStoredBlock() {
    byte[] stored = compressed;
    compressed = uncompressed;
    uncompressed = stored;
    return compressedLength;
  }

  private int decodeBlock() throws IOException {
    NativeLibrary.require();
    uncompressedPosition = 0;
    uncompressedEnd = 0;
    int length = BlockNatives2.decompress(strategy, compressed, compressedLength, uncompressed);
    if (length >= 0) {
      return length;
    }
    // The extra quarter saves measuring each slightly longer block.
    uncompressed = new byte[-length - length / 4];
    return BlockNatives2.decompress(strategy, compressed, compressedLength, uncompressed);
  }
}
