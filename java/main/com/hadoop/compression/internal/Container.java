package com.hadoop.compression.internal;

/** The framing of compressed blocks. Native methods take its ordinal. */
public enum Container {
  /** The {@code .lzo} file. */
  LZOP,
  /** Hadoop's {@code .lzo_deflate} and {@code .snappy}. */
  BLOCK_STREAM,
  /** The Snappy framing format, {@code .sz}. */
  FRAMED_SNAPPY
}
