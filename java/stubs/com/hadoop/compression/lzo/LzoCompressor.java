package com.hadoop.compression.lzo;

import com.hadoop.compression.stubs.StagingCompressor;
import java.nio.ByteBuffer;

/** A stub of hadoop-lzo's class. */
public final class LzoCompressor extends StagingCompressor {
  public static final int LZO_LIBRARY_VERSION;

  private final int strategy;
  private int lzoCompressionLevel = -999;
  private ByteBuffer uncompressedDirectBuf;
  private ByteBuffer compressedDirectBuf;
  private long lzoCompressor;
  private long lzoCompressLevelFunc; // since 0.4.19
  private int workingMemoryBufLen;
  private ByteBuffer workingMemoryBuf;

  static {
    System.loadLibrary("gplcompression");
    initIDs();
    LZO_LIBRARY_VERSION = getLzoLibraryVersion() & 0xffff;
  }

  public LzoCompressor(int strategy, int bufferSize) {
    super(bufferSize);
    this.strategy = strategy;
    uncompressedDirectBuf = ByteBuffer.allocateDirect(bufferSize);
    compressedDirectBuf = ByteBuffer.allocateDirect(bufferSize);
    reset();
    init(strategy);
  }

  @Override
  protected ByteBuffer getUncompressedBuffer() {
    return uncompressedDirectBuf;
  }

  @Override
  protected ByteBuffer getCompressedBuffer() {
    return compressedDirectBuf;
  }

  @Override
  protected int callNative() {
    return compressBytesDirect(strategy);
  }

  private static native void initIDs();

  private static native int getLzoLibraryVersion();

  private native void init(int strategy);

  private native int compressBytesDirect(int strategy);
}
