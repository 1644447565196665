package com.hadoop.compression.testing;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyFramedOutputStream;
import org.xerial.snappy.SnappyOutputStream;

/** Every container that snappy-java and aircompressor write. */
public enum ForeignWriter {
  LZOP(Format.LZOP),
  LZO_BLOCK_STREAM(Format.LZO_DEFLATE),
  SNAPPY_BLOCK_STREAM(Format.SNAPPY),
  SNAPPY_JAVA(null),
  FRAMED_SNAPPY(null),
  RAW_SNAPPY(null);

  /** The format whose codec writes the same container, or null. */
  public final Format format;

  ForeignWriter(Format format) {
    this.format = format;
  }

  /** A complete file. */
  public byte[] compress(byte[] uncompressed) throws IOException {
    if (format != null) {
      return Streams.compress(
          format.createBaselineCodec(Format.createConfWithBufferSize(1 << 16)), uncompressed, 1000);
    }
    if (this == RAW_SNAPPY) {
      return Snappy.compress(uncompressed);
    }
    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    try (OutputStream out =
        this == SNAPPY_JAVA
            ? new SnappyOutputStream(compressed)
            : new SnappyFramedOutputStream(compressed)) {
      out.write(uncompressed);
    }
    return compressed.toByteArray();
  }
}
