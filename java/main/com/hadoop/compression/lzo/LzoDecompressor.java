package com.hadoop.compression.lzo;

import com.hadoop.compression.internal.block.BlockDecompressor;
import com.hadoop.compression.internal.loader.NativeLibrary;

/** Decodes LZO raw blocks, always with bounds checks. */
class LzoDecompressor extends BlockDecompressor {
  /** The liblzo2 version whose raw blocks are read, or -1 without the native library. */
  public static final int LZO_LIBRARY_VERSION = LzoCompressor.LZO_LIBRARY_VERSION;

  /** Has no effect: a header's library version says nothing about its raw blocks. */
  public static int MINIMUM_LZO_VERSION = 0x0100;

  private volatile boolean currentBlockUncompressed;

  /** The decoders; those of one family are identical. Native methods take the ordinal. */
  public enum CompressionStrategy {
    LZO1,
    LZO1A,
    LZO1B,
    LZO1B_SAFE,
    LZO1C,
    LZO1C_SAFE,
    LZO1C_ASM,
    LZO1C_ASM_SAFE,
    LZO1F,
    LZO1F_SAFE,
    LZO1F_ASM_FAST,
    LZO1F_ASM_FAST_SAFE,
    LZO1X,
    LZO1X_SAFE,
    LZO1X_ASM,
    LZO1X_ASM_SAFE,
    LZO1X_ASM_FAST,
    LZO1X_ASM_FAST_SAFE,
    LZO1Y,
    LZO1Y_SAFE,
    LZO1Y_ASM,
    LZO1Y_ASM_SAFE,
    LZO1Y_ASM_FAST,
    LZO1Y_ASM_FAST_SAFE,
    LZO1Z,
    LZO1Z_SAFE,
    LZO2A,
    LZO2A_SAFE
  }

  /** {@code bufferSize} is ignored: buffers are sized by the blocks. */
  public LzoDecompressor(CompressionStrategy strategy, int bufferSize) {
    super(strategy.ordinal());
  }

  /** Decodes LZO1X. */
  public LzoDecompressor() {
    this(CompressionStrategy.LZO1X, LzoCompressor.DEFAULT_BUFFER_SIZE);
  }

  /** Whether the native library could be loaded. */
  public static boolean isNativeLzoLoaded() {
    return NativeLibrary.isLoaded();
  }

  /** Makes {@code decompress} copy its input unchanged, until this is called again. */
  public void setCurrentBlockUncompressed(boolean uncompressed) {
    currentBlockUncompressed = uncompressed;
  }

  @Override
  protected boolean isCurrentBlockUncompressed() {
    return currentBlockUncompressed;
  }
}
