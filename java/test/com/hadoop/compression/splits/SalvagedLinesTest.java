package com.hadoop.compression.splits;

import static com.hadoop.compression.splits.TestFileBuilder.ADLER;
import static com.hadoop.compression.testing.Streams.assertFails;
import static java.util.Arrays.asList;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hadoop.compression.internal.stream.Salvage;
import com.hadoop.compression.lzo.SalvageCounter;
import com.hadoop.compression.testing.Samples;
import com.hadoop.mapred.DeprecatedLzoTextInputFormat;
import com.hadoop.mapreduce.LzoTextInputFormat;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Under salvage, every row is a whole line of the original. */
class SalvagedLinesTest {
  private static final int FRAME_LENGTH = 12 + 8;

  /** The blocks are "aaa,bbbb", "b,ccc,dd", "dd,eee,f", "f,ggg,hh" and "h,i". */
  private static final byte[] LZOP =
      TestFileBuilder.buildLzop(
          Samples.utf8("aaa,bbbbb,ccc,dddd,eee,ff,ggg,hhh,i".replace(',', '\n')), ADLER, () -> 8);

  private final JobConf conf = Input.createConf(Salvage.KEY, "true");
  @TempDir Path directory;

  @ParameterizedTest
  @EnumSource
  void partialLinesAroundGapAreDropped(Input input) throws Exception {
    assertRows(input, LZOP, "aaa", "bbbbb", "ccc", "dddd", "eee", "ff", "ggg", "hhh", "i");
    assertRows(input, corruptBlocks(1), "aaa", "eee", "ff", "ggg", "hhh", "i");
    assertRows(input, corruptBlocks(0, 3), "ccc", "dddd", "eee", "i");
    assertRows(input, corruptBlocks(1, 2, 4), "aaa", "ggg");
    assertRows(input, Arrays.copyOf(LZOP, getBlockOffset(2) + 5), "aaa", "bbbbb", "ccc");
    assertRows(input, Arrays.copyOf(LZOP, getBlockOffset(1)), "aaa");
    assertRows(input, new byte[0]);
  }

  @ParameterizedTest
  @EnumSource(names = {"LZO_NEW_API", "LZO_OLD_API"})
  void jobCountsWhatWasSkipped(Input input) throws Exception {
    Path file = Files.write(directory.resolve("x.lzo"), corruptBlocks(0, 3));
    conf.set("hadoop.tmp.dir", directory.toString());
    conf.set("mapreduce.jobtracker.staging.root.dir", directory.toString());
    conf.setInt("mapreduce.client.completion.pollinterval", 20);
    conf.setNumReduceTasks(0);
    org.apache.hadoop.mapred.FileInputFormat.addInputPath(conf, Input.toHadoopPath(file));
    if (input == Input.LZO_OLD_API) {
      conf.setUseNewMapper(false);
      conf.setInputFormat(DeprecatedLzoTextInputFormat.class);
      conf.setOutputFormat(org.apache.hadoop.mapred.lib.NullOutputFormat.class);
    }
    Job job = Job.getInstance(conf);
    if (input == Input.LZO_NEW_API) {
      job.setInputFormatClass(LzoTextInputFormat.class);
      job.setOutputFormatClass(NullOutputFormat.class);
    }
    assertTrue(job.waitForCompletion(false));
    Counters counters = job.getCounters();
    assertEquals(4, counters.findCounter(TaskCounter.MAP_INPUT_RECORDS).getValue());
    assertEquals(2, counters.findCounter(SalvageCounter.GAPS).getValue());
    assertEquals(2 * FRAME_LENGTH, counters.findCounter(SalvageCounter.SKIPPED_BYTES).getValue());
  }

  @Test
  void tableThatSkipsLinesIsRejected() {
    conf.set("skip.header.line.count", "1");
    assertFails(() -> assertRows(Input.LZO_OLD_API, corruptBlocks(1)), "x.lzo", "skips header");
  }

  private void assertRows(Input input, byte[] lzop, String... rows) throws Exception {
    Path file = Files.write(directory.resolve("x.lzo"), lzop);
    List<String> expected = asList(rows);
    assertEquals(expected, input.readPlannedSplits(conf, file, 30));
    assertEquals(expected, input.readEvenSplits(conf, file, 30));
  }

  private static byte[] corruptBlocks(int... blocks) {
    byte[] lzop = LZOP;
    for (int block : blocks) {
      lzop = Samples.flipBit(lzop, getBlockOffset(block) + 13, 0);
    }
    return lzop;
  }

  private static int getBlockOffset(int block) {
    return TestFileBuilder.HEADER_LENGTH + block * FRAME_LENGTH;
  }
}
