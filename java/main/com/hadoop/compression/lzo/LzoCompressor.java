package com.hadoop.compression.lzo;

import com.hadoop.compression.internal.CompressionSettings;
import com.hadoop.compression.internal.block.BlockCompressor;
import com.hadoop.compression.internal.loader.NativeLibrary;
import org.apache.hadoop.conf.Configuration;

/** Compresses its input into raw LZO blocks. */
class LzoCompressor extends BlockCompressor {
  /** The liblzo2 version whose raw blocks are written, or -1 without the native library. */
  public static final int LZO_LIBRARY_VERSION = NativeLibrary.isLoaded() ? 0x20a0 : -1;

  static final int DEFAULT_BUFFER_SIZE = 64 * 1024;

  /** The encoders. Native methods take the ordinal. */
  public enum CompressionStrategy {
    LZO1,
    LZO1_99,
    LZO1A,
    LZO1A_99,
    LZO1B,
    LZO1B_BEST_COMPRESSION,
    LZO1B_BEST_SPEED,
    LZO1B_1,
    LZO1B_2,
    LZO1B_3,
    LZO1B_4,
    LZO1B_5,
    LZO1B_6,
    LZO1B_7,
    LZO1B_8,
    LZO1B_9,
    LZO1B_99,
    LZO1B_999,
    LZO1C,
    LZO1C_BEST_COMPRESSION,
    LZO1C_BEST_SPEED,
    LZO1C_1,
    LZO1C_2,
    LZO1C_3,
    LZO1C_4,
    LZO1C_5,
    LZO1C_6,
    LZO1C_7,
    LZO1C_8,
    LZO1C_9,
    LZO1C_99,
    LZO1C_999,
    LZO1F_1,
    LZO1F_999,
    LZO1X_1,
    LZO1X_11,
    LZO1X_12,
    LZO1X_15,
    LZO1X_999,
    LZO1Y_1,
    LZO1Y_999,
    LZO1Z_999,
    LZO2A_999
  }

  /** Takes strategy, level and buffer size from the configuration. */
  public LzoCompressor(Configuration conf) {
    super(readSettings(conf));
  }

  /** Compresses at most {@code bufferSize} bytes into each block. */
  public LzoCompressor(CompressionStrategy strategy, int bufferSize) {
    super(new CompressionSettings(strategy.ordinal(), CompressionSettings.NO_LEVEL, bufferSize));
  }

  /** LZO1X-1, with a buffer of 64 KiB. */
  public LzoCompressor() {
    this(CompressionStrategy.LZO1X_1, DEFAULT_BUFFER_SIZE);
  }

  static CompressionStrategy readStrategy(Configuration conf) {
    return conf.getEnum(LzoConfiguration.COMPRESSOR_KEY, CompressionStrategy.LZO1X_1);
  }

  static CompressionSettings readSettings(Configuration conf) {
    return new CompressionSettings(
        readStrategy(conf).ordinal(),
        LzoConfiguration.getLevel(conf),
        LzoConfiguration.getBufferSize(conf));
  }

  /** Whether the native library could be loaded. */
  public static boolean isNativeLzoLoaded() {
    return NativeLibrary.isLoaded();
  }

  /** The configured level, or {@link LzoCodec#UNDEFINED_COMPRESSION_LEVEL}. */
  public int getCompressionLevel() {
    return getSettings().level;
  }

  /** A copy of the block that was just compressed. */
  public byte[] uncompressedBytes() {
    return copyLastInput();
  }

  /** Resets the compressor. The pool often passes null, which keeps the current settings. */
  @Override
  public void reinit(Configuration conf) {
    resetTo(conf == null ? getSettings() : readSettings(conf));
  }
}
