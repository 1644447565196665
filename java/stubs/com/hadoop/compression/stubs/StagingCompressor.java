package com.hadoop.compression.stubs;

import java.nio.ByteBuffer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.Compressor;

/**
 * Buffers up to {@code bufferSize} input bytes per native call. Subclasses own the buffer fields.
 */
public abstract class StagingCompressor implements Compressor {
  private final int directBufferSize;
  private int uncompressedDirectBufLen;
  private boolean finish;
  private boolean finished;
  private long bytesRead;
  private long bytesWritten;

  protected StagingCompressor(int bufferSize) {
    directBufferSize = bufferSize;
  }

  protected abstract ByteBuffer getUncompressedBuffer();

  protected abstract ByteBuffer getCompressedBuffer();

  protected abstract int callNative();

  @Override
  public void setInput(byte[] bytes, int offset, int length) {
    getUncompressedBuffer().put(bytes, offset, length);
    uncompressedDirectBufLen += length;
    bytesRead += length;
  }

  @Override
  public int compress(byte[] bytes, int offset, int length) {
    if (uncompressedDirectBufLen > 0) {
      getCompressedBuffer().clear();
      int compressedLength = callNative();
      getCompressedBuffer().limit(compressedLength);
      getUncompressedBuffer().clear();
    }
    int count = Math.min(length, getCompressedBuffer().remaining());
    getCompressedBuffer().get(bytes, offset, count);
    bytesWritten += count;
    finished = finish && uncompressedDirectBufLen == 0 && !getCompressedBuffer().hasRemaining();
    return count;
  }

  @Override
  public boolean needsInput() {
    return !getCompressedBuffer().hasRemaining() && uncompressedDirectBufLen < directBufferSize;
  }

  @Override
  public void finish() {
    finish = true;
  }

  @Override
  public boolean finished() {
    return finished;
  }

  @Override
  public final void reset() {
    getUncompressedBuffer().clear();
    getCompressedBuffer().limit(0);
    uncompressedDirectBufLen = 0;
    finish = false;
    finished = false;
    bytesRead = 0;
    bytesWritten = 0;
  }

  @Override
  public long getBytesRead() {
    return bytesRead;
  }

  @Override
  public long getBytesWritten() {
    return bytesWritten;
  }

  @Override
  public void reinit(Configuration conf) {
    reset();
  }

  @Override
  public void setDictionary(byte[] bytes, int offset, int length) {}

  @Override
  public void end() {}
}
