package com.hadoop.compression.internal.block;

import com.hadoop.compression.internal.CompressionSettings;
import com.hadoop.compression.internal.Ranges;
import com.hadoop.compression.internal.loader.NativeLibrary;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.io.compress.Compressor;

/**
 * Compresses one raw block at a time, for callers that use a {@link Compressor} directly. Its
 * arrays are allocated on first use, since the codecs' streams never need them.
 */
public abstract class BlockCompressor implements Compressor {
  private CompressionSettings settings;
  private byte[] uncompressed = Ranges.EMPTY;
  private int uncompressedLength;
  private int lastUncompressedLength;

  // Input that exceeded the capacity; it is copied by the next call of compress.
  private byte[] deferredInput;
  private int deferredPosition;
  private int deferredEnd;

  private byte[] compressed = Ranges.EMPTY;
  private int compressedPosition;
  private int compressedEnd;
  private boolean isFinishRequested;
  private long bytesRead;
  private long bytesWritten;

  /** Starts with these settings. */
  protected BlockCompressor(CompressionSettings settings) {
    this.settings = settings;
  }

  /** The current settings. */
  protected final synchronized CompressionSettings getSettings() {
    return settings;
  }

  /** Resets the compressor and replaces its settings. */
  protected final synchronized void resetTo(CompressionSettings newSettings) {
    reset();
    settings = newSettings;
  }

  /** A copy of the uncompressed bytes of the latest raw block. */
  protected final synchronized byte[] copyLastInput() {
    return Arrays.copyOf(uncompressed, lastUncompressedLength);
  }

  @Override
  public synchronized void setInput(byte[] b, int off, int len) {
    Ranges.check(b, off, len);
    if (deferredPosition < deferredEnd) {
      throw new IllegalStateException("setInput was called while needsInput() was false");
    }
    if (len <= getCapacity() - uncompressedLength) {
      append(b, off, len);
    } else {
      deferredInput = b;
      deferredPosition = off;
      deferredEnd = off + len;
    }
    bytesRead += len;
  }

  @Override
  public synchronized boolean needsInput() {
    return compressedPosition == compressedEnd
        && uncompressedLength < getCapacity()
        && deferredPosition == deferredEnd;
  }

  @Override
  public synchronized int compress(byte[] b, int off, int len) throws IOException {
    Ranges.check(b, off, len);
    if (compressedPosition == compressedEnd) {
      encodeBuffered();
    }
    int count = Math.min(len, compressedEnd - compressedPosition);
    System.arraycopy(compressed, compressedPosition, b, off, count);
    compressedPosition += count;
    bytesWritten += count;
    return count;
  }

  @Override
  public synchronized void finish() {
    isFinishRequested = true;
  }

  @Override
  public synchronized boolean finished() {
    return isFinishRequested
        && uncompressedLength == 0
        && deferredPosition == deferredEnd
        && compressedPosition == compressedEnd;
  }

  @Override
  public synchronized void reset() {
    uncompressedLength = 0;
    lastUncompressedLength = 0;
    deferredInput = null;
    deferredPosition = deferredEnd;
    compressedPosition = compressedEnd;
    isFinishRequested = false;
    bytesRead = 0;
    bytesWritten = 0;
  }

  @Override
  public synchronized long getBytesRead() {
    return bytesRead;
  }

  @Override
  public synchronized long getBytesWritten() {
    return bytesWritten;
  }

  @Override
  public void setDictionary(byte[] b, int off, int len) {
    // Neither format has dictionaries.
  }

  @Override
  public void end() {
    // No native memory is held.
  }

  private int getCapacity() {
    return Math.max(1, Math.min(settings.bufferSize, CompressionSettings.MAX_BLOCK_LENGTH));
  }

  private void append(byte[] source, int offset, int length) {
    if (length > uncompressed.length - uncompressedLength) {
      uncompressed =
          Arrays.copyOf(uncompressed, Math.min(getCapacity(), 2 * (uncompressedLength + length)));
    }
    System.arraycopy(source, offset, uncompressed, uncompressedLength, length);
    uncompressedLength += length;
  }

  private void encodeBuffered() throws IOException {
    if (deferredPosition < deferredEnd) {
      int count = Math.min(deferredEnd - deferredPosition, getCapacity() - uncompressedLength);
      append(deferredInput, deferredPosition, count);
      deferredPosition += count;
    }
    if (uncompressedLength > 0) {
      NativeLibrary.require();
      int maxLength =
          BlockNatives2.getMaxCompressedLength(
              settings.strategy, settings.level, uncompressedLength);
      if (compressed.length < maxLength) {
        compressed = new byte[maxLength];
      }
      compressedEnd =
          BlockNatives2.compress(
              settings.strategy, settings.level, uncompressed, uncompressedLength, compressed);
      compressedPosition = 0;
      lastUncompressedLength = uncompressedLength;
      uncompressedLength = 0;
    }
  }
}
