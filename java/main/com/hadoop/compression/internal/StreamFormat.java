package com.hadoop.compression.internal;

/** The container and the decoder that a reader expects. */
public final class StreamFormat {
  /** The ordinal of the decompression strategy {@code LZO1X}. */
  private static final int LZO1X = 12;

  /** The container. */
  public final Container container;

  /** The ordinal of a decompression strategy, or {@link CompressionSettings#SNAPPY}. */
  public final int strategy;

  private StreamFormat(Container container, int strategy) {
    this.container = container;
    this.strategy = strategy;
  }

  /** The {@code .lzo} file. */
  public static StreamFormat ofLzop() {
    return new StreamFormat(Container.LZOP, LZO1X);
  }

  /** The {@code .lzo_deflate} file, whose LZO family only the configuration tells. */
  public static StreamFormat ofLzoBlockStream(int strategy) {
    return new StreamFormat(Container.BLOCK_STREAM, strategy);
  }

  /** The {@code .snappy} file. */
  public static StreamFormat ofSnappyBlockStream() {
    return new StreamFormat(Container.BLOCK_STREAM, CompressionSettings.SNAPPY);
  }

  /** The {@code .sz} file. */
  public static StreamFormat ofFramedSnappy() {
    return new StreamFormat(Container.FRAMED_SNAPPY, CompressionSettings.SNAPPY);
  }
}
