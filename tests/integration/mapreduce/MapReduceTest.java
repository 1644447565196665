package integration;

import static integration.Table.assertSameRows;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.hadoop.compression.lzo.LzopCodec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Jobs in Hadoop's local runner. */
class MapReduceTest {
  @TempDir Path directory;
  private final Configuration conf = new Configuration();
  private Path output;

  @BeforeEach
  void setOutputPath() {
    output = directory.resolve("output");
  }

  @ParameterizedTest
  @CsvSource({
    "MAPRED, INDEXED_LZO, OLD",
    "MAPRED, LZO, NEW",
    "MAPREDUCE, INDEXED_LZO, NEW",
    "MAPREDUCE, LZO, OLD"
  })
  void lzoInputFormatSplitsAndLzopReadsTheOutput(Api api, Input input, CompressionKeys keys)
      throws Exception {
    Job job = api.createCopyJob(conf, input.create(directory), output);
    api.useLzoInputFormat(job);
    keys.compressOutput(job, LzopCodec.class);
    Jobs.run(job);

    Output.assertCopiedBySeveralTasks(output, ".lzo");
    assertEquals(Table.ROWS.size(), Jobs.getCounter(job, TaskCounter.MAP_INPUT_RECORDS));
  }

  @ParameterizedTest
  @CsvSource({
    "MAPRED, LZO", "MAPRED, INDEXED_LZO", "MAPRED, SNAPPY",
    "MAPREDUCE, LZO", "MAPREDUCE, INDEXED_LZO", "MAPREDUCE, SNAPPY"
  })
  void splittableCodecsSplitUnderTextInputFormat(Api api, Input input) throws Exception {
    conf.set("io.compression.codecs", Input.SPLITTABLE_CODECS);
    Job job = Jobs.run(api.createCopyJob(conf, input.create(directory), output));

    Output.assertCopiedBySeveralTasks(output, "");
    assertEquals(Table.ROWS.size(), Jobs.getCounter(job, TaskCounter.MAP_INPUT_RECORDS));
  }

  @ParameterizedTest
  @EnumSource
  void textInputFormatNeedsNoSettingAndSkipsTheIndex(Api api) throws Exception {
    Jobs.run(api.createCopyJob(conf, Input.INDEXED_LZO.create(directory), output));

    assertSameRows(Table.ROWS, Output.readRows(output, ""));
  }

  @ParameterizedTest
  @CsvSource({
    "MAPRED, OLD, com.hadoop.compression.lzo.LzoCodec, RECORD",
    "MAPRED, NEW, com.hadoop.compression.lzo.LzopCodec, BLOCK",
    "MAPRED, OLD, com.hadoop.compression.snappy.FastSnappyCodec, BLOCK",
    "MAPREDUCE, NEW, com.hadoop.compression.lzo.LzoCodec, BLOCK",
    "MAPREDUCE, OLD, com.hadoop.compression.lzo.LzopCodec, RECORD",
    "MAPREDUCE, NEW, com.hadoop.compression.snappy.FastSnappyCodec, RECORD"
  })
  void codecCompressesMapOutputAndSequenceFiles(
      Api api, CompressionKeys keys, Class<?> codec, CompressionType type) throws Exception {
    Job job = api.createCopyJob(conf, Input.LZO.create(directory), output);
    job.setNumReduceTasks(2);
    api.useSequenceFileOutput(job);
    keys.compressMapOutput(job, codec);
    keys.compressOutput(job, codec, type);
    Jobs.run(job);

    List<String> records = new ArrayList<>();
    for (Path part : Output.listParts(output, "")) {
      records.addAll(Output.readRecords(part, codec, type));
    }
    assertSameRows(Table.ROWS, records);
    assertEquals(Table.ROWS.size(), Jobs.getCounter(job, TaskCounter.REDUCE_INPUT_RECORDS));
    Jobs.assertMapOutputWasCompressed(job);
  }

  @ParameterizedTest
  @EnumSource
  void truncatedFileFailsTheJob(Api api) throws Exception {
    Job job = api.createCopyJob(conf, Input.LZO.createTruncated(directory), output);
    api.useLzoInputFormat(job);

    assertFalse(job.waitForCompletion(false));
  }
}
