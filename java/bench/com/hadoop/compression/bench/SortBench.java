package com.hadoop.compression.bench;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.ReflectionUtils;

/** A whole job: sorts lines, with input, shuffle and output all compressed, in a JVM of its own. */
public final class SortBench {
  private static final long INPUT_LENGTH = 128 << 20;
  private static final int ROUND_COUNT = 3;
  private static final String NONE = "none";
  private static final String STOCK_SNAPPY = "org.apache.hadoop.io.compress.SnappyCodec";

  private SortBench() {}

  static void run(Corpus corpus) throws Exception {
    java.nio.file.Path textFile = Files.createTempFile("sort", ".txt");
    try {
      writeText(corpus, textFile);
      System.out.printf(
          "%nSorting %d MB of lines; MB moved%n%-30s %7s %7s %7s %7s%n",
          Files.size(textFile) / 1_000_000, "", "CPU s", "input", "shuffle", "output");
      measureRow("uncompressed", textFile, NONE, NONE, false);
      measureRow(
          "LZO, hadoop-lzo-rs",
          textFile,
          "com.hadoop.compression.lzo.LzopCodec",
          "com.hadoop.compression.lzo.LzoCodec",
          false);
      measureRow(
          "LZO, aircompressor",
          textFile,
          "io.airlift.compress.lzo.LzopCodec",
          "io.airlift.compress.lzo.LzoCodec",
          false);
      String fastSnappy = "com.hadoop.compression.snappy.FastSnappyCodec";
      measureRow("FastSnappyCodec", textFile, fastSnappy, fastSnappy, false);
      measureRow("SnappyCodec on our library", textFile, STOCK_SNAPPY, STOCK_SNAPPY, true);
      measureRow("SnappyCodec, stock", textFile, STOCK_SNAPPY, STOCK_SNAPPY, false);
    } finally {
      Files.delete(textFile);
    }
  }

  /** Takes the text file, the codec for files and the codec for the shuffle; prints one row. */
  public static void main(String[] args) throws Exception {
    java.nio.file.Path tempDirectory = Files.createTempDirectory("sort");
    try {
      runSortJob(args[0], args[1], args[2], new Path(tempDirectory.toUri()));
    } finally {
      FileUtil.fullyDelete(tempDirectory.toFile());
    }
  }

  private static void measureRow(
      String label,
      java.nio.file.Path textFile,
      String fileCodec,
      String shuffleCodec,
      boolean useSystemSnappyJava)
      throws Exception {
    List<String> options =
        Arrays.asList("-Xmx2g", "-Dorg.xerial.snappy.use.systemlib=" + useSystemSnappyJava);
    List<String> rows = new ArrayList<>();
    while (rows.size() < ROUND_COUNT) {
      rows.add(
          ChildJvm.run(options, SortBench.class, textFile.toString(), fileCodec, shuffleCodec));
    }
    // A row starts with its CPU time at a fixed width, so the minimum string is the fastest run.
    System.out.printf("%-30s %s%n", label, Collections.min(rows));
  }

  private static void runSortJob(
      String textFile, String fileCodec, String shuffleCodec, Path tempDirectory) throws Exception {
    Configuration conf = new Configuration();
    conf.set("hadoop.tmp.dir", tempDirectory.toUri().getPath());
    conf.setInt("mapreduce.client.completion.pollinterval", 50);
    conf.setLong(FileInputFormat.SPLIT_MINSIZE, Long.MAX_VALUE); // One map task, compressed or not.
    CompressionCodec codec = null;
    if (!NONE.equals(fileCodec)) {
      conf.set("io.compression.codecs", fileCodec);
      conf.setBoolean("mapreduce.map.output.compress", true);
      conf.set("mapreduce.map.output.compress.codec", shuffleCodec);
      conf.setBoolean(FileOutputFormat.COMPRESS, true);
      conf.set(FileOutputFormat.COMPRESS_CODEC, fileCodec);
      codec = (CompressionCodec) ReflectionUtils.newInstance(Class.forName(fileCodec), conf);
    }
    FileSystem fs = FileSystem.getLocal(conf);
    Path input =
        new Path(tempDirectory, "input" + (codec == null ? "" : codec.getDefaultExtension()));
    Path output = new Path(tempDirectory, "output");
    try (OutputStream out =
        codec == null ? fs.create(input) : codec.createOutputStream(fs.create(input))) {
      Files.copy(java.nio.file.Paths.get(textFile), out);
    }

    Job job = Job.getInstance(conf);
    job.setMapperClass(LineAsKey.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(NullWritable.class);
    FileInputFormat.addInputPath(job, input);
    FileOutputFormat.setOutputPath(job, output);
    OperatingSystemMXBean system =
        (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    long start = system.getProcessCpuTime();
    if (!job.waitForCompletion(false)) {
      throw new IOException("sort job " + job.getJobID() + " failed");
    }
    System.out.printf(
        Locale.ROOT,
        "%7.1f %7.0f %7.0f %7.0f%n",
        (system.getProcessCpuTime() - start) / 1e9,
        fs.getFileStatus(input).getLen() / 1e6,
        job.getCounters().findCounter(TaskCounter.MAP_OUTPUT_MATERIALIZED_BYTES).getValue() / 1e6,
        fs.getFileStatus(fs.globStatus(new Path(output, "part-*"))[0].getPath()).getLen() / 1e6);
  }

  /** Repeats the text samples, each time with letters and digits shifted so that lines differ. */
  private static void writeText(Corpus corpus, java.nio.file.Path textFile) throws IOException {
    byte[][] samples = corpus.files.values().stream().filter(Corpus::isText).toArray(byte[][]::new);
    try (OutputStream out = Files.newOutputStream(textFile)) {
      for (int iteration = 0; Files.size(textFile) < INPUT_LENGTH; iteration++) {
        byte[] sample = samples[iteration % samples.length].clone();
        int shift = iteration / samples.length;
        for (int index = 0; index < sample.length; index++) {
          if (sample[index] >= 'a' && sample[index] <= 'z') {
            sample[index] = (byte) ('a' + (sample[index] - 'a' + shift) % 26);
          } else if (sample[index] >= '0' && sample[index] <= '9') {
            sample[index] = (byte) ('0' + (sample[index] - '0' + shift) % 10);
          }
        }
        out.write(sample);
      }
    }
  }

  /** Makes each line a key, which the shuffle then sorts. */
  public static final class LineAsKey extends Mapper<LongWritable, Text, Text, NullWritable> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      context.write(line, NullWritable.get());
    }
  }
}
