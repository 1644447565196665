package com.hadoop.compression.lzo;

import com.hadoop.compression.internal.CompressionSettings;
import org.apache.hadoop.conf.Configuration;

/** The configuration keys that both the codecs and the compressor read. */
final class LzoConfiguration {
  static final String COMPRESSOR_KEY = "io.compression.codec.lzo.compressor";
  static final String LEVEL_KEY = "io.compression.codec.lzo.compression.level";
  static final String BUFFER_SIZE_KEY = "io.compression.codec.lzo.buffersize";
  static final int DEFAULT_BUFFER_SIZE = 256 * 1024;

  private LzoConfiguration() {}

  static int getLevel(Configuration conf) {
    return conf.getInt(LEVEL_KEY, CompressionSettings.NO_LEVEL);
  }

  static int getBufferSize(Configuration conf) {
    return conf.getInt(BUFFER_SIZE_KEY, DEFAULT_BUFFER_SIZE);
  }
}
