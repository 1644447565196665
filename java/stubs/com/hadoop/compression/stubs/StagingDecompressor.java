package com.hadoop.compression.stubs;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import org.apache.hadoop.io.compress.Decompressor;

/** Passes up to {@code bufferSize} bytes per native call; the rest stays in {@code userBuf}. */
public abstract class StagingDecompressor implements Decompressor {
  private int directBufferSize;
  private Buffer compressedDirectBuf;
  private int compressedDirectBufLen;
  private Buffer uncompressedDirectBuf;
  private byte[] userBuf;
  private int userBufOff;
  private int userBufLen;
  private boolean finished;

  protected StagingDecompressor(int bufferSize) {
    directBufferSize = bufferSize;
    compressedDirectBuf = ByteBuffer.allocateDirect(bufferSize);
    uncompressedDirectBuf = ByteBuffer.allocateDirect(bufferSize).position(bufferSize);
  }

  protected abstract int callNative();

  @Override
  public void setInput(byte[] bytes, int offset, int length) {
    userBuf = bytes;
    userBufOff = offset;
    userBufLen = length;
    fillInputBuffer();
  }

  private void fillInputBuffer() {
    compressedDirectBufLen = Math.min(userBufLen, directBufferSize);
    ((ByteBuffer) compressedDirectBuf.rewind()).put(userBuf, userBufOff, compressedDirectBufLen);
    userBufOff += compressedDirectBufLen;
    userBufLen -= compressedDirectBufLen;
  }

  @Override
  public boolean needsInput() {
    if (uncompressedDirectBuf.hasRemaining() || compressedDirectBufLen > 0) {
      return false;
    }
    if (userBufLen > 0) {
      fillInputBuffer();
    }
    return compressedDirectBufLen == 0;
  }

  @Override
  public int decompress(byte[] bytes, int offset, int length) {
    if (!uncompressedDirectBuf.hasRemaining() && compressedDirectBufLen > 0) {
      uncompressedDirectBuf.rewind().limit(directBufferSize);
      int uncompressedLength = callNative();
      uncompressedDirectBuf.limit(uncompressedLength);
      finished = userBufLen == 0;
    }
    int count = Math.min(length, uncompressedDirectBuf.remaining());
    ((ByteBuffer) uncompressedDirectBuf).get(bytes, offset, count);
    return count;
  }

  @Override
  public boolean finished() {
    return finished && !uncompressedDirectBuf.hasRemaining();
  }

  @Override
  public void reset() {
    uncompressedDirectBuf.limit(directBufferSize).position(directBufferSize);
    compressedDirectBufLen = 0;
    userBufLen = 0;
    finished = false;
  }

  @Override
  public int getRemaining() {
    return userBufLen;
  }

  @Override
  public boolean needsDictionary() {
    return false;
  }

  @Override
  public void setDictionary(byte[] bytes, int offset, int length) {}

  @Override
  public void end() {}
}
