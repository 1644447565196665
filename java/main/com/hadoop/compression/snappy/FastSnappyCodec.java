package com.hadoop.compression.snappy;

import com.hadoop.compression.internal.CompressionSettings;
import com.hadoop.compression.internal.Container;
import com.hadoop.compression.internal.StreamFormat;
import com.hadoop.compression.internal.block.BlockCompressor;
import com.hadoop.compression.internal.block.BlockDecompressor;
import com.hadoop.compression.internal.block.DirectBlockDecompressor;
import com.hadoop.compression.internal.stream.BlockInputStream;
import com.hadoop.compression.internal.stream.BlockOutputStream;
import com.hadoop.compression.internal.stream.Salvage;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionInputStream;
import org.apache.hadoop.io.compress.CompressionOutputStream;
import org.apache.hadoop.io.compress.Compressor;
import org.apache.hadoop.io.compress.Decompressor;
import org.apache.hadoop.io.compress.DirectDecompressionCodec;
import org.apache.hadoop.io.compress.DirectDecompressor;

/** Reads and writes the same {@code .snappy} format as Hadoop's {@code SnappyCodec}. */
public class FastSnappyCodec extends Configured
    implements CompressionCodec, DirectDecompressionCodec {
  private static final String BUFFER_SIZE_KEY = "io.compression.codec.snappy.buffersize";
  private static final String LEVEL_KEY = "io.compression.codec.snappy.compression.level";
  private static final int DEFAULT_BUFFER_SIZE = 256 * 1024;

  @Override
  public CompressionOutputStream createOutputStream(OutputStream out) throws IOException {
    return createOutputStream(out, createCompressor());
  }

  @Override
  public CompressionOutputStream createOutputStream(OutputStream out, Compressor compressor)
      throws IOException {
    return new BlockOutputStream(
        out, null, compressor, Container.BLOCK_STREAM, readSettings(getConfOrEmpty()));
  }

  @Override
  public CompressionInputStream createInputStream(InputStream in) throws IOException {
    return createInputStream(in, createDecompressor());
  }

  @Override
  public CompressionInputStream createInputStream(InputStream in, Decompressor decompressor)
      throws IOException {
    return new BlockInputStream(
        in, decompressor, StreamFormat.ofSnappyBlockStream(), Salvage.isEnabled(getConfOrEmpty()));
  }

  @Override
  public Compressor createCompressor() {
    return new SnappyCompressor(readSettings(getConfOrEmpty()));
  }

  @Override
  public Class<? extends Compressor> getCompressorType() {
    return SnappyCompressor.class;
  }

  @Override
  public Decompressor createDecompressor() {
    return new SnappyDecompressor();
  }

  @Override
  public Class<? extends Decompressor> getDecompressorType() {
    return SnappyDecompressor.class;
  }

  @Override
  public DirectDecompressor createDirectDecompressor() {
    return new DirectBlockDecompressor(CompressionSettings.SNAPPY);
  }

  @Override
  public String getDefaultExtension() {
    return ".snappy";
  }

  final Configuration getConfOrEmpty() {
    return getConf() == null ? new Configuration(false) : getConf();
  }

  static CompressionSettings readSettings(Configuration conf) {
    return new CompressionSettings(
        CompressionSettings.SNAPPY,
        conf.getInt(LEVEL_KEY, CompressionSettings.NO_LEVEL),
        conf.getInt(BUFFER_SIZE_KEY, DEFAULT_BUFFER_SIZE));
  }

  private static final class SnappyCompressor extends BlockCompressor {
    SnappyCompressor(CompressionSettings settings) {
      super(settings);
    }

    @Override
    public void reinit(Configuration conf) {
      resetTo(conf == null ? getSettings() : readSettings(conf));
    }
  }

  private static final class SnappyDecompressor extends BlockDecompressor {
    SnappyDecompressor() {
      super(CompressionSettings.SNAPPY);
    }
  }
}
