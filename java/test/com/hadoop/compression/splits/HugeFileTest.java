package com.hadoop.compression.splits;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hadoop.compression.lzo.LzoIndex;
import com.hadoop.compression.lzo.LzopCodec;
import com.hadoop.compression.testing.Samples;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.util.ReflectionUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Offsets past 4 GiB, in a heap of 1 GiB. */
class HugeFileTest {
  private static final long FOUR_GIB = 1L << 32;
  private static final int BLOCK_LENGTH = 1 << 19;
  private static final int BLOCK_COUNT = (int) (FOUR_GIB / BLOCK_LENGTH) + 40;

  private final JobConf conf = Input.createConf("fs.file.impl", RawLocalFileSystem.class.getName());

  @Test
  void writerIndexesBlocksPastFourGib() throws IOException {
    byte[] randomBytes = new byte[1 << 18];
    new Random(1).nextBytes(randomBytes);
    long[] written = {0};
    OutputStream counter =
        new IOUtils.NullOutputStream() {
          @Override
          public void write(byte[] bytes, int offset, int length) {
            written[0] += length;
          }
        };
    ByteArrayOutputStream index = new ByteArrayOutputStream();
    try (OutputStream out =
        ReflectionUtils.newInstance(LzopCodec.class, conf)
            .createIndexedOutputStream(counter, new DataOutputStream(index))) {
      for (long length = 0; length < FOUR_GIB + (1 << 20); length += randomBytes.length) {
        out.write(randomBytes);
      }
    }
    long last = ByteBuffer.wrap(index.toByteArray()).getLong(index.size() - Long.BYTES);
    assertTrue(last > FOUR_GIB && written[0] - randomBytes.length < last && last < written[0]);
  }

  @Test
  void splitsPastFourGibReturnTheirRowsWithAndWithoutIndex(@TempDir Path directory)
      throws Exception {
    Path file = directory.resolve("x.lzo");
    writeSparse(file.toFile());
    assertLastSplitsReturnLastRows(file);

    FileSystem fs = Input.toHadoopPath(file).getFileSystem(conf);
    LzoIndex.createIndex(fs, Input.toHadoopPath(file));
    LzoIndex index = LzoIndex.readIndex(fs, Input.toHadoopPath(file));
    assertEquals(BLOCK_COUNT, index.getNumberOfBlocks());
    assertEquals(getBlockOffset(BLOCK_COUNT - 1), index.getPosition(BLOCK_COUNT - 1));
    assertLastSplitsReturnLastRows(file);
  }

  private void assertLastSplitsReturnLastRows(Path file) throws Exception {
    List<FileSplit> splits = Input.LZO_OLD_API.planSplits(conf, file, 8 << 20);
    List<Integer> rowIndexes = new ArrayList<>();
    long[] lastKey = {0};
    for (FileSplit split : splits.subList(splits.size() - 4, splits.size())) {
      Input.LZO_OLD_API.read(
          conf,
          split,
          (key, row) -> {
            rowIndexes.add(
                Integer.parseInt(new String(row.getBytes(), 0, 8, StandardCharsets.UTF_8)));
            lastKey[0] = key.get();
          });
    }
    assertTrue(getBlockOffset(rowIndexes.get(0)) < FOUR_GIB && lastKey[0] > FOUR_GIB);
    for (int i = 0; i < rowIndexes.size(); i++) {
      assertEquals(BLOCK_COUNT - rowIndexes.size() + i, rowIndexes.get(i));
    }
  }

  /** Each stored block ends one row and starts the next with its number; the rest is a hole. */
  private static void writeSparse(File file) throws IOException {
    try (RandomAccessFile out = new RandomAccessFile(file, "rw")) {
      out.write(TestFileBuilder.buildHeader(TestFileBuilder.NO_FLAGS));
      for (int block = 0; block < BLOCK_COUNT; block++) {
        out.seek(getBlockOffset(block));
        byte[] sizes = ByteBuffer.allocate(8).putInt(BLOCK_LENGTH).putInt(BLOCK_LENGTH).array();
        out.write(Samples.concat(sizes, Samples.utf8(String.format("\n%08d", block))));
      }
      out.setLength(getBlockOffset(BLOCK_COUNT) + TestFileBuilder.END_MARKER.length);
    }
  }

  private static long getBlockOffset(int block) {
    return TestFileBuilder.HEADER_LENGTH + (8L + BLOCK_LENGTH) * block;
  }
}
