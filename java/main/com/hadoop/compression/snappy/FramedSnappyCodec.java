package com.hadoop.compression.snappy;

import com.hadoop.compression.internal.Container;
import com.hadoop.compression.internal.StreamFormat;
import com.hadoop.compression.internal.stream.BlockInputStream;
import com.hadoop.compression.internal.stream.BlockOutputStream;
import com.hadoop.compression.internal.stream.Salvage;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.hadoop.io.compress.CompressionInputStream;
import org.apache.hadoop.io.compress.CompressionOutputStream;
import org.apache.hadoop.io.compress.Compressor;
import org.apache.hadoop.io.compress.Decompressor;

/** Reads and writes the Snappy framing format, {@code .sz}, which has a CRC-32C for each block. */
public class FramedSnappyCodec extends FastSnappyCodec {
  @Override
  public CompressionOutputStream createOutputStream(OutputStream out, Compressor compressor)
      throws IOException {
    return new BlockOutputStream(
        out, null, compressor, Container.FRAMED_SNAPPY, readSettings(getConfOrEmpty()));
  }

  @Override
  public CompressionInputStream createInputStream(InputStream in, Decompressor decompressor)
      throws IOException {
    return new BlockInputStream(
        in, decompressor, StreamFormat.ofFramedSnappy(), Salvage.isEnabled(getConfOrEmpty()));
  }

  @Override
  public String getDefaultExtension() {
    return ".sz";
  }
}
