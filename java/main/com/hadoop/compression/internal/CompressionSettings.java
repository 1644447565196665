package com.hadoop.compression.internal;

/** The settings that decide how blocks are compressed. */
public final class CompressionSettings {
  /** The strategy number of Snappy, for both compression and decompression. */
  public static final int SNAPPY = -1;

  /** The level that selects the strategy's default. */
  public static final int NO_LEVEL = -999;

  /** The maximum uncompressed length of a block. */
  public static final int MAX_BLOCK_LENGTH = 64 << 20;

  /** The ordinal of a compression strategy, or {@link #SNAPPY}. */
  public final int strategy;

  /** The configured level, or {@link #NO_LEVEL}. */
  public final int level;

  /** The buffer size that readers are assumed to have; it bounds the block length. */
  public final int bufferSize;

  /** Takes a strategy number, its level, and the size of the buffers that readers may have. */
  public CompressionSettings(int strategy, int level, int bufferSize) {
    this.strategy = strategy;
    this.level = level;
    this.bufferSize = bufferSize;
  }
}
