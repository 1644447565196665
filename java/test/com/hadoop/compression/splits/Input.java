package com.hadoop.compression.splits;

import com.hadoop.compression.lzo.SplittableLzopCodec;
import com.hadoop.compression.snappy.SplittableSnappyCodec;
import com.hadoop.compression.testing.Format;
import com.hadoop.mapred.DeprecatedLzoTextInputFormat;
import com.hadoop.mapreduce.LzoTextInputFormat;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/** The input formats under test: the LZO formats and Hadoop's own, each in both APIs. */
enum Input {
  LZO_NEW_API,
  LZO_OLD_API,
  TEXT_NEW_API,
  TEXT_OLD_API;

  static final String SEARCH_KEY = "io.compression.codec.lzo.split.search";
  static final String DELIMITER_KEY = "textinputformat.record.delimiter";

  /** Hadoop's defaults and these pairs of key and value, with the splittable codecs listed. */
  static JobConf createConf(String... settings) {
    JobConf conf = new JobConf(Format.createConf(settings));
    // A cached file system would keep one test's buffer size for all the others.
    conf.setBoolean("fs.file.impl.disable.cache", true);
    conf.set(
        "io.compression.codecs",
        SplittableLzopCodec.class.getName() + "," + SplittableSnappyCodec.class.getName());
    return conf;
  }

  static Path toHadoopPath(java.nio.file.Path file) {
    return new Path(file.toUri());
  }

  /** What Hadoop reads from the uncompressed text, as one split and in one buffer. */
  static List<String> readUncompressedRows(
      JobConf conf, java.nio.file.Path directory, byte[] uncompressed) throws Exception {
    JobConf largeBufferConf = new JobConf(conf);
    largeBufferConf.setInt("io.file.buffer.size", uncompressed.length + 1);
    java.nio.file.Path file = Files.write(directory.resolve("_plain"), uncompressed);
    return TEXT_NEW_API.readEvenSplits(largeBufferConf, file, Integer.MAX_VALUE);
  }

  boolean isLzoFormat() {
    return this == LZO_NEW_API || this == LZO_OLD_API;
  }

  /** The splits that the format plans for a file or directory. */
  List<FileSplit> planSplits(JobConf settings, java.nio.file.Path input, long splitLength)
      throws IOException {
    JobConf conf = createPlanningConf(settings, input, splitLength);
    List<FileSplit> splits = new ArrayList<>();
    if (isNewApi()) {
      for (InputSplit split : createNewApiFormat().getSplits(createContext(conf))) {
        splits.add((FileSplit) split);
      }
    } else {
      for (org.apache.hadoop.mapred.InputSplit inputSplit :
          createOldApiFormat(conf).getSplits(conf, 1 << 20)) {
        org.apache.hadoop.mapred.FileSplit split = (org.apache.hadoop.mapred.FileSplit) inputSplit;
        splits.add(new FileSplit(split.getPath(), split.getStart(), split.getLength(), null));
      }
    }
    splits.sort((first, second) -> first.getPath().compareTo(second.getPath()));
    return splits;
  }

  /** The class that a task must load for the first planned split. */
  Class<?> getSplitClass(JobConf settings, java.nio.file.Path input, long splitLength)
      throws IOException {
    JobConf conf = createPlanningConf(settings, input, splitLength);
    return isNewApi()
        ? createNewApiFormat().getSplits(createContext(conf)).get(0).getClass()
        : createOldApiFormat(conf).getSplits(conf, 1 << 20)[0].getClass();
  }

  private static JobConf createPlanningConf(
      JobConf settings, java.nio.file.Path input, long splitLength) {
    JobConf conf = new JobConf(settings);
    FileInputFormat.setInputPaths(conf, toHadoopPath(input));
    conf.setLong(TextInputFormat.SPLIT_MINSIZE, splitLength);
    conf.setLong(TextInputFormat.SPLIT_MAXSIZE, splitLength);
    return conf;
  }

  List<String> readPlannedSplits(JobConf conf, java.nio.file.Path input, long splitLength)
      throws Exception {
    return readRows(conf, planSplits(conf, input, splitLength));
  }

  /** Splits the file without calling the format, like engines that plan their own splits. */
  List<String> readEvenSplits(JobConf conf, java.nio.file.Path file, long splitLength)
      throws Exception {
    List<FileSplit> splits = new ArrayList<>();
    long length = Files.size(file);
    for (long start = 0; start == 0 || start < length; start += splitLength) {
      splits.add(
          new FileSplit(toHadoopPath(file), start, Math.min(splitLength, length - start), null));
    }
    return readRows(conf, splits);
  }

  /** Each byte of a row becomes one character, so that no two rows look the same by accident. */
  List<String> readRows(JobConf conf, List<FileSplit> splits) throws Exception {
    List<String> rows = new ArrayList<>();
    for (FileSplit split : splits) {
      read(
          conf,
          split,
          (key, row) ->
              rows.add(
                  new String(row.getBytes(), 0, row.getLength(), StandardCharsets.ISO_8859_1)));
    }
    return rows;
  }

  void read(JobConf conf, FileSplit split, BiConsumer<LongWritable, Text> sink) throws Exception {
    if (isNewApi()) {
      TaskAttemptContext context = createContext(conf);
      try (RecordReader<LongWritable, Text> reader =
          createNewApiFormat().createRecordReader(split, context)) {
        reader.initialize(split, context);
        while (reader.nextKeyValue()) {
          sink.accept(reader.getCurrentKey(), reader.getCurrentValue());
        }
      }
      return;
    }
    org.apache.hadoop.mapred.RecordReader<LongWritable, Text> reader =
        createOldApiFormat(conf)
            .getRecordReader(new org.apache.hadoop.mapred.FileSplit(split), conf, Reporter.NULL);
    try {
      LongWritable key = reader.createKey();
      for (Text row = reader.createValue(); reader.next(key, row); ) {
        sink.accept(key, row);
      }
    } finally {
      reader.close();
    }
  }

  static TaskAttemptContext createContext(Configuration conf) {
    return new TaskAttemptContextImpl(conf, new TaskAttemptID());
  }

  private boolean isNewApi() {
    return this == LZO_NEW_API || this == TEXT_NEW_API;
  }

  private TextInputFormat createNewApiFormat() {
    return isLzoFormat() ? new LzoTextInputFormat() : new TextInputFormat();
  }

  private org.apache.hadoop.mapred.TextInputFormat createOldApiFormat(JobConf conf) {
    org.apache.hadoop.mapred.TextInputFormat format =
        isLzoFormat()
            ? new DeprecatedLzoTextInputFormat()
            : new org.apache.hadoop.mapred.TextInputFormat();
    format.configure(conf);
    return format;
  }
}
