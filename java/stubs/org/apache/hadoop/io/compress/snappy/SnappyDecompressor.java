package org.apache.hadoop.io.compress.snappy;

import com.hadoop.compression.stubs.StagingDecompressor;

/** A stub of the add-on's class, with the {@code initIDs} of its last revision. */
public final class SnappyDecompressor extends StagingDecompressor {
  static {
    System.loadLibrary("snappy");
    System.loadLibrary("hadoopsnappy");
    initIDs("libsnappy.so");
  }

  public SnappyDecompressor(int bufferSize) {
    super(bufferSize);
  }

  @Override
  protected int callNative() {
    return decompressBytesDirect();
  }

  private static native void initIDs(String libraryName);

  private native int decompressBytesDirect();
}
