package com.hadoop.compression.testing;

import com.hadoop.compression.lzo.LzoCodec;
import com.hadoop.compression.lzo.LzopCodec;
import com.hadoop.compression.snappy.FastSnappyCodec;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.util.ReflectionUtils;

/** The three stream formats, each with the codec under test and aircompressor's as a baseline. */
public enum Format {
  LZOP(LzopCodec.class, io.airlift.compress.lzo.LzopCodec.class),
  LZO_DEFLATE(LzoCodec.class, io.airlift.compress.lzo.LzoCodec.class),
  SNAPPY(FastSnappyCodec.class, io.airlift.compress.snappy.SnappyCodec.class);

  private static final Configuration DEFAULTS = new Configuration();

  private final Class<? extends CompressionCodec> codecClass;
  private final Class<? extends CompressionCodec> baselineClass;

  static {
    DEFAULTS.size(); // Parses Hadoop's XML once, for all copies.
  }

  Format(
      Class<? extends CompressionCodec> codecClass,
      Class<? extends CompressionCodec> baselineClass) {
    this.codecClass = codecClass;
    this.baselineClass = baselineClass;
  }

  /** Hadoop's defaults, changed by pairs of key and value. */
  public static Configuration createConf(String... settings) {
    Configuration conf = new Configuration(DEFAULTS);
    for (int index = 0; index < settings.length; index += 2) {
      conf.set(settings[index], settings[index + 1]);
    }
    return conf;
  }

  /** Hadoop's defaults, but for the buffer size of both LZO and Snappy. */
  public static Configuration createConfWithBufferSize(int size) {
    return createConf(
        "io.compression.codec.lzo.buffersize", "" + size,
        "io.compression.codec.snappy.buffersize", "" + size);
  }

  public CompressionCodec createCodec() {
    return createCodec(createConf());
  }

  public CompressionCodec createCodec(Configuration conf) {
    return ReflectionUtils.newInstance(codecClass, conf);
  }

  public CompressionCodec createBaselineCodec(Configuration conf) {
    return ReflectionUtils.newInstance(baselineClass, conf);
  }

  /** A closed stream with buffers of this size, written 1000 bytes at a time. */
  public byte[] compress(byte[] uncompressed, int bufferSize) throws IOException {
    return Streams.compress(createCodec(createConfWithBufferSize(bufferSize)), uncompressed, 1000);
  }

  /** Reads with default settings. */
  public byte[] decompress(byte[] compressed) throws IOException {
    return Streams.decompress(createCodec(), compressed);
  }
}
