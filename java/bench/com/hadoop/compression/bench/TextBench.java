package com.hadoop.compression.bench;

import com.hadoop.compression.lzo.LzopCodec;
import com.hadoop.mapred.DeprecatedLzoTextInputFormat;
import com.hadoop.mapreduce.LzoTextInputFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * Compares reading lines from {@code .lzo} files with {@code TextInputFormat} on uncompressed
 * files.
 */
final class TextBench {
  /** Long enough that the cost of opening a reader is negligible. */
  private static final int FILE_LENGTH = 16 << 20;

  private final JobConf conf = new JobConf();
  private final Path tempDirectory;

  private TextBench(Path tempDirectory) {
    this.tempDirectory = tempDirectory;
    // Hadoop's default of 4 KiB would slow the baseline; this is a typical cluster setting.
    conf.setInt("io.file.buffer.size", 128 << 10);
  }

  private interface LineCounter {
    long countLines(FileSplit split) throws Exception;
  }

  static void run(Corpus corpus) throws Exception {
    Map<String, byte[]> files = new TreeMap<>();
    corpus.files.forEach((name, sample) -> {
      if (Corpus.isText(sample)) {
        byte[] text = new byte[FILE_LENGTH];
        for (int offset = 0; offset < text.length; offset += sample.length) {
          System.arraycopy(sample, 0, text, offset, Math.min(sample.length, text.length - offset));
        }
        files.put(name, text);
      }
    });
    java.nio.file.Path tempDirectory = Files.createTempDirectory("text");
    try {
      new TextBench(new Path(tempDirectory.toUri())).compareInputFormats(files);
    } finally {
      FileUtil.fullyDelete(tempDirectory.toFile());
    }
  }

  private void compareInputFormats(Map<String, byte[]> files) throws Exception {
    Comparison comparison =
        new Comparison(
            "Reading lines from .lzo; the baseline is TextInputFormat, uncompressed", files);
    Comparison.Implementation baseline =
        createImplementation(".txt", split -> countLines(new TextInputFormat(), split, conf));
    comparison.measureRow(
        "LzoTextInputFormat",
        createImplementation(".lzo", split -> countLines(new LzoTextInputFormat(), split, conf)),
        baseline);
    comparison.measureRow(
        "DeprecatedLzoTextInputFormat",
        createImplementation(
            ".lzo", split -> countLinesWithMapredApi(new DeprecatedLzoTextInputFormat(), split)),
        createImplementation(
            ".txt",
            split ->
                countLinesWithMapredApi(new org.apache.hadoop.mapred.TextInputFormat(), split)));
    conf.set("io.compression.codecs", "com.hadoop.compression.lzo.SplittableLzopCodec");
    comparison.measureRow(
        "TextInputFormat with SplittableLzopCodec",
        createImplementation(".lzo", split -> countLines(new TextInputFormat(), split, conf)),
        baseline);
  }

  private Comparison.Implementation createImplementation(
      String extension, LineCounter lineCounter) {
    return text -> {
      FileSystem fs = FileSystem.getLocal(conf);
      Path file = new Path(tempDirectory, Arrays.hashCode(text) + extension);
      try (OutputStream out =
          extension.equals(".lzo")
              ? ReflectionUtils.newInstance(LzopCodec.class, conf)
                  .createOutputStream(fs.create(file))
              : fs.create(file)) {
        out.write(text);
      }
      FileSplit wholeFileSplit = new FileSplit(file, 0, fs.getFileStatus(file).getLen(), null);
      return () -> lineCounter.countLines(wholeFileSplit);
    };
  }

  static long countLines(TextInputFormat format, InputSplit split, Configuration conf)
      throws IOException, InterruptedException {
    TaskAttemptContext context = new TaskAttemptContextImpl(conf, new TaskAttemptID());
    long lineCount = 0;
    try (RecordReader<LongWritable, Text> reader = format.createRecordReader(split, context)) {
      reader.initialize(split, context);
      while (reader.nextKeyValue()) {
        lineCount++;
      }
    }
    return lineCount;
  }

  private long countLinesWithMapredApi(
      org.apache.hadoop.mapred.TextInputFormat format, FileSplit split) throws IOException {
    org.apache.hadoop.mapred.RecordReader<LongWritable, Text> reader =
        format.getRecordReader(new org.apache.hadoop.mapred.FileSplit(split), conf, Reporter.NULL);
    long lineCount = 0;
    LongWritable key = reader.createKey();
    for (Text line = reader.createValue(); reader.next(key, line); ) {
      lineCount++;
    }
    reader.close();
    return lineCount;
  }
}
