package com.hadoop.compression.lzo;

import com.hadoop.compression.stubs.StagingDecompressor;

/** A stub of hadoop-lzo's class. */
public final class LzoDecompressor extends StagingDecompressor {
  public static final int LZO_LIBRARY_VERSION;

  private final int strategy;
  private long lzoDecompressor;

  static {
    System.loadLibrary("gplcompression");
    initIDs();
    LZO_LIBRARY_VERSION = getLzoLibraryVersion() & 0xffff;
  }

  public LzoDecompressor(int strategy, int bufferSize) {
    super(bufferSize);
    this.strategy = strategy;
    init(strategy);
  }

  @Override
  protected int callNative() {
    return decompressBytesDirect(strategy);
  }

  private static native void initIDs();

  private static native int getLzoLibraryVersion();

  private native void init(int strategy);

  private native int decompressBytesDirect(int strategy);
}
