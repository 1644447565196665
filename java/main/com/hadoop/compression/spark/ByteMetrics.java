package com.hadoop.compression.spark;

import com.codahale.metrics.Gauge;
import com.codahale.metrics.MetricRegistry;

/** Publishes the library's byte counters, which cover the whole JVM. */
final class ByteMetrics {
  /** In the order of the library's counters. */
  private static final String[] NAMES = {
    "lzo.compression.uncompressedBytes",
    "lzo.compression.compressedBytes",
    "lzo.decompression.uncompressedBytes",
    "lzo.decompression.compressedBytes",
    "snappy.compression.uncompressedBytes",
    "snappy.compression.compressedBytes",
    "snappy.decompression.uncompressedBytes",
    "snappy.decompression.compressedBytes"
  };

  private ByteMetrics() {}

  static void register(MetricRegistry registry) {
    SparkNatives2.setCountingEnabled(true);
    for (int index = 0; index < NAMES.length; index++) {
      int counterIndex = index;
      Gauge<Long> gauge = () -> SparkNatives2.getByteCount(counterIndex);
      registry.register(NAMES[index], gauge);
    }
  }
}
