package com.hadoop.compression.splits;

import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hadoop.compression.internal.stream.Salvage;
import com.hadoop.compression.testing.Format;
import com.hadoop.compression.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.io.compress.SplitCompressionInputStream;
import org.apache.hadoop.io.compress.SplittableCompressionCodec;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SplitPositionTest {
  @TempDir java.nio.file.Path directory;

  /** Most of the splits own no block. Under salvage, only the first owns any. */
  @ParameterizedTest
  @CsvSource({"LZOP,false", "LZOP,true", "SNAPPY,false", "SNAPPY,true"})
  void positionReachesSplitEndAtEndOfStream(Format format, String salvage) throws IOException {
    JobConf conf = Input.createConf(Salvage.KEY, salvage);
    byte[] compressed = format.compress(Samples.generateRandomBytes(30_000, 1), 16_384);
    String name = "x" + format.createCodec().getDefaultExtension();
    Path path = Input.toHadoopPath(Files.write(directory.resolve(name), compressed));
    SplittableCompressionCodec codec =
        (SplittableCompressionCodec) new CompressionCodecFactory(conf).getCodec(path);
    for (long start = 0; start < compressed.length; start += 4000) {
      long end = start + 4000;
      try (SplitCompressionInputStream in =
          codec.createInputStream(
              path.getFileSystem(conf).open(path),
              null,
              start,
              end,
              SplittableCompressionCodec.READ_MODE.BYBLOCK)) {
        IOUtils.copyBytes(in, new IOUtils.NullOutputStream(), 4096, false);
        assertTrue(in.getPos() >= end, in.getPos() + " is before " + end);
      }
    }
  }
}
