package org.apache.hadoop.io.compress.snappy;

import com.hadoop.compression.stubs.StagingCompressor;
import java.nio.Buffer;
import java.nio.ByteBuffer;

/** A stub of the add-on's class, with the {@code initIDs} of its early revisions. */
public final class SnappyCompressor extends StagingCompressor {
  private Buffer uncompressedDirectBuf;
  private Buffer compressedDirectBuf;

  static {
    System.loadLibrary("snappy");
    System.loadLibrary("hadoopsnappy");
    initIDs();
  }

  public SnappyCompressor(int bufferSize) {
    super(bufferSize);
    uncompressedDirectBuf = ByteBuffer.allocateDirect(bufferSize);
    compressedDirectBuf = ByteBuffer.allocateDirect(bufferSize);
    reset();
  }

  @Override
  protected ByteBuffer getUncompressedBuffer() {
    return (ByteBuffer) uncompressedDirectBuf;
  }

  @Override
  protected ByteBuffer getCompressedBuffer() {
    return (ByteBuffer) compressedDirectBuf;
  }

  @Override
  protected int callNative() {
    return compressBytesDirect();
  }

  private static native void initIDs();

  private native int compressBytesDirect();
}
