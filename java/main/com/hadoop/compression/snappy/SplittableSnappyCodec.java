package com.hadoop.compression.snappy;

import com.hadoop.compression.internal.StreamFormat;
import com.hadoop.compression.internal.split.SplitInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.io.compress.Decompressor;
import org.apache.hadoop.io.compress.SplitCompressionInputStream;
import org.apache.hadoop.io.compress.SplittableCompressionCodec;

/**
 * Lets Hadoop's own text formats, Hive, Pig and Spark split {@code .snappy} files, with no index.
 * List it last in {@code io.compression.codecs}.
 */
public class SplittableSnappyCodec extends FastSnappyCodec implements SplittableCompressionCodec {
  @Override
  public SplitCompressionInputStream createInputStream(
      InputStream seekableIn, Decompressor decompressor, long start, long end, READ_MODE readMode)
      throws IOException {
    return new SplitInputStream(
        seekableIn, StreamFormat.ofSnappyBlockStream(), start, end, getConfOrEmpty());
  }
}
