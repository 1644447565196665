package com.hadoop.compression.lzo;

import com.hadoop.compression.internal.CompressionSettings;
import com.hadoop.compression.internal.Container;
import com.hadoop.compression.internal.StreamFormat;
import com.hadoop.compression.internal.loader.NativeLibrary;
import com.hadoop.compression.internal.stream.BlockInputStream;
import com.hadoop.compression.internal.stream.BlockOutputStream;
import com.hadoop.compression.internal.stream.Salvage;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Properties;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionInputStream;
import org.apache.hadoop.io.compress.CompressionOutputStream;
import org.apache.hadoop.io.compress.Compressor;
import org.apache.hadoop.io.compress.Decompressor;

/**
 * LZO in Hadoop's block stream ({@code .lzo_deflate}): the codec for map output, SequenceFiles,
 * Parquet and HBase. For {@code .lzo} files see {@link LzopCodec}.
 */
public class LzoCodec implements Configurable, CompressionCodec {
  /** Names the compression strategy. */
  public static final String LZO_COMPRESSOR_KEY = LzoConfiguration.COMPRESSOR_KEY;

  /** Names the decompression strategy. */
  public static final String LZO_DECOMPRESSOR_KEY = "io.compression.codec.lzo.decompressor";

  /** The level, for strategies that have one. */
  public static final String LZO_COMPRESSION_LEVEL_KEY = LzoConfiguration.LEVEL_KEY;

  /** Bounds the size of the blocks written; reading does not depend on it. */
  public static final String LZO_BUFFER_SIZE_KEY = LzoConfiguration.BUFFER_SIZE_KEY;

  /** The default of {@link #LZO_BUFFER_SIZE_KEY}. */
  public static final int DEFAULT_LZO_BUFFER_SIZE = LzoConfiguration.DEFAULT_BUFFER_SIZE;

  /** The maximum uncompressed length of a block. */
  public static final int MAX_BLOCK_SIZE = CompressionSettings.MAX_BLOCK_LENGTH;

  /** The level that selects the strategy's default. */
  public static final int UNDEFINED_COMPRESSION_LEVEL = CompressionSettings.NO_LEVEL;

  private static final String NATIVE_LIB_KEY = "hadoop.native.lib";

  private Configuration conf;

  /** Whether the native library is loaded and the configuration allows its use. */
  public static boolean isNativeLzoLoaded(Configuration conf) {
    return NativeLibrary.isLoaded() && conf.getBoolean(NATIVE_LIB_KEY, true);
  }

  /** The source revision that this jar was built from. */
  public static String getRevisionHash() {
    try (InputStream in = LzoCodec.class.getResourceAsStream("/hadoop-lzo-build.properties")) {
      Properties properties = new Properties();
      if (in != null) { // Shading may have dropped the resource.
        properties.load(in);
      }
      return properties.getProperty("build_revision", "unknown");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Sets {@link #LZO_COMPRESSOR_KEY}. */
  public static void setCompressionStrategy(
      Configuration conf, LzoCompressor.CompressionStrategy strategy) {
    conf.set(LZO_COMPRESSOR_KEY, strategy.name());
  }

  /** Sets {@link #LZO_DECOMPRESSOR_KEY}. */
  public static void setDecompressionStrategy(
      Configuration conf, LzoDecompressor.CompressionStrategy strategy) {
    conf.set(LZO_DECOMPRESSOR_KEY, strategy.name());
  }

  /** Sets {@link #LZO_COMPRESSION_LEVEL_KEY}. */
  public static void setCompressionLevel(Configuration conf, int compressionLevel) {
    conf.setInt(LZO_COMPRESSION_LEVEL_KEY, compressionLevel);
  }

  /** Sets {@link #LZO_BUFFER_SIZE_KEY}. */
  public static void setBufferSize(Configuration conf, int bufferSize) {
    conf.setInt(LZO_BUFFER_SIZE_KEY, bufferSize);
  }

  static LzoCompressor.CompressionStrategy getCompressionStrategy(Configuration conf) {
    return LzoCompressor.readStrategy(conf);
  }

  static LzoDecompressor.CompressionStrategy getDecompressionStrategy(Configuration conf) {
    return conf.getEnum(LZO_DECOMPRESSOR_KEY, LzoDecompressor.CompressionStrategy.LZO1X);
  }

  static int getCompressionLevel(Configuration conf) {
    return LzoConfiguration.getLevel(conf);
  }

  static int getBufferSize(Configuration conf) {
    return LzoConfiguration.getBufferSize(conf);
  }

  @Override
  public void setConf(Configuration conf) {
    this.conf = conf;
  }

  @Override
  public Configuration getConf() {
    return conf;
  }

  @Override
  public CompressionOutputStream createOutputStream(OutputStream out) throws IOException {
    return createOutputStream(out, new LzoCompressor());
  }

  @Override
  public CompressionOutputStream createOutputStream(OutputStream out, Compressor compressor)
      throws IOException {
    return new BlockOutputStream(
        out,
        null,
        compressor,
        Container.BLOCK_STREAM,
        LzoCompressor.readSettings(getCheckedConf()));
  }

  @Override
  public CompressionInputStream createInputStream(InputStream in) throws IOException {
    return createInputStream(in, new LzoDecompressor());
  }

  @Override
  public CompressionInputStream createInputStream(InputStream in, Decompressor decompressor)
      throws IOException {
    Configuration checkedConf = getCheckedConf();
    return new BlockInputStream(
        in,
        decompressor,
        StreamFormat.ofLzoBlockStream(getDecompressionStrategy(checkedConf).ordinal()),
        Salvage.isEnabled(checkedConf));
  }

  @Override
  public Compressor createCompressor() {
    // Loads the library before LzoCompressor's static initializer can, which is never retried.
    Configuration checkedConf = getCheckedConf();
    return new LzoCompressor(checkedConf);
  }

  @Override
  public Class<? extends Compressor> getCompressorType() {
    getCheckedConf();
    return LzoCompressor.class;
  }

  @Override
  public Decompressor createDecompressor() {
    Configuration checkedConf = getCheckedConf();
    return new LzoDecompressor(getDecompressionStrategy(checkedConf), getBufferSize(checkedConf));
  }

  @Override
  public Class<? extends Decompressor> getDecompressorType() {
    getCheckedConf();
    return LzoDecompressor.class;
  }

  @Override
  public String getDefaultExtension() {
    return ".lzo_deflate";
  }

  /** Returns the configuration; throws if the native library is unavailable or disabled. */
  final Configuration getCheckedConf() {
    NativeLibrary.require();
    Configuration checkedConf = getConf() == null ? new Configuration(false) : getConf();
    if (!isNativeLzoLoaded(checkedConf)) {
      throw new IllegalStateException(
          "native-lzo library not available: " + NATIVE_LIB_KEY + " is false");
    }
    return checkedConf;
  }
}
