package com.hadoop.compression.bench;

import com.hadoop.compression.lzo.DistributedLzoIndexer;
import com.hadoop.compression.lzo.LzoIndex;
import com.hadoop.compression.lzo.LzoIndexer;
import com.hadoop.compression.lzo.SplittableLzopCodec;
import com.hadoop.compression.snappy.SplittableSnappyCodec;
import com.hadoop.mapreduce.LzoTextInputFormat;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.compress.SplittableCompressionCodec;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.apache.hadoop.util.ReflectionUtils;
import org.apache.hadoop.util.ToolRunner;

/**
 * Measures the cost of splitting and indexing a compressed file of 1 GiB on the local file system.
 */
final class SplitBench {
  private static final long FILE_LENGTH = 1 << 30;
  private static final long SPLIT_LENGTH = 128 << 20;
  private static final int OFFSET_COUNT = 200;
  private static final int ROUND_COUNT = 3;

  private final Configuration conf = new Configuration();
  private final FileSystem fs = FileSystem.getLocal(conf);
  private final Path tempDirectory;
  private final byte[][] samples;

  private SplitBench(Corpus corpus, Path tempDirectory) throws IOException {
    this.tempDirectory = tempDirectory;
    samples = corpus.files.values().stream().filter(Corpus::isText).toArray(byte[][]::new);
    conf.set("hadoop.tmp.dir", tempDirectory.toUri().getPath());
    conf.set("mapreduce.jobtracker.staging.root.dir", tempDirectory.toUri().getPath());
    conf.setInt("mapreduce.client.completion.pollinterval", 20);
    conf.setInt("mapreduce.client.progressmonitor.pollinterval", 20);
    conf.setInt("mapreduce.local.map.tasks.maximum", 2);
  }

  static void run(Corpus corpus) throws Exception {
    System.out.printf("%nSplitting a compressed file of 1 GiB%n");
    java.nio.file.Path tempDirectory = Files.createTempDirectory("splits");
    try {
      SplitBench bench = new SplitBench(corpus, new Path(tempDirectory.toUri()));
      bench.fs.delete(bench.writeAndSearch(SplittableSnappyCodec.class), false);
      Path lzo = bench.writeAndSearch(SplittableLzopCodec.class);
      bench.runJobs(lzo);
      bench.measureIndexers(lzo);
      bench.readSplits(lzo);
    } finally {
      FileUtil.fullyDelete(tempDirectory.toFile());
    }
  }

  private Path writeAndSearch(Class<? extends SplittableCompressionCodec> type) throws Exception {
    SplittableCompressionCodec codec = ReflectionUtils.newInstance(type, conf);
    Path file = new Path(tempDirectory, "text" + codec.getDefaultExtension());
    try (FSDataOutputStream compressed = fs.create(file);
        OutputStream out = codec.createOutputStream(compressed)) {
      for (int iteration = 0; compressed.getPos() < FILE_LENGTH; iteration++) {
        out.write(samples[iteration % samples.length]);
      }
    }
    Cost[] costs = new Cost[OFFSET_COUNT];
    Arrays.setAll(costs, i -> new Cost());
    for (int round = 0; round < ROUND_COUNT; round++) {
      Random random = new Random(1);
      for (Cost cost : costs) {
        long start = 1 + random.nextInt((int) FILE_LENGTH);
        try (InputStream in = fs.open(file)) {
          cost.measure(() ->
              codec.createInputStream(
                  in,
                  null,
                  start,
                  start + SPLIT_LENGTH,
                  SplittableCompressionCodec.READ_MODE.BYBLOCK));
        }
      }
    }
    printLine(
        "finding a split's start in %s, worst of %d offsets: %.2f MiB read, %.2f ms of CPU",
        codec.getDefaultExtension(),
        OFFSET_COUNT,
        Arrays.stream(costs).mapToDouble(cost -> cost.bytes).max().orElse(0) / (1 << 20),
        Arrays.stream(costs).mapToDouble(cost -> cost.nanos).max().orElse(0) / 1e6);
    return file;
  }

  private void runJobs(Path file) throws Exception {
    printLine(
        "a map-only job without an index: %.1f s in one task, %.1f s in splits of 128 MiB on two"
            + " cores",
        measureWallSeconds(() -> runJob(file, Long.MAX_VALUE)),
        measureWallSeconds(() -> runJob(file, SPLIT_LENGTH)));
  }

  private boolean runJob(Path file, long splitLength) throws Exception {
    Job job = createJob(file, splitLength);
    // For a bare FileSplit, Hadoop counts bytes at each row under a lock that a JVM's tasks share.
    MultipleInputs.addInputPath(job, file, LzoTextInputFormat.class);
    return job.waitForCompletion(false);
  }

  private void measureIndexers(Path file) throws Exception {
    Path index = file.suffix(LzoIndex.LZO_INDEX_SUFFIX);
    Callable<Boolean> copy =
        () -> {
          IOUtils.copyBytes(fs.open(file), new IOUtils.NullOutputStream(), 1 << 16, true);
          return true;
        };
    Callable<Boolean> local =
        () -> {
          fs.delete(index, false);
          new LzoIndexer(conf).index(file);
          return true;
        };
    Callable<Boolean> distributed =
        () -> {
          fs.delete(index, false);
          return ToolRunner.run(conf, new DistributedLzoIndexer(), new String[] {file.toString()})
              == 0;
        };
    Cost indexing = new Cost();
    Cost copying = new Cost();
    for (int round = 0; round < ROUND_COUNT; round++) {
      indexing.measure(local);
      copying.measure(copy);
    }
    printLine(
        "LzoIndexer: %.2f s of CPU and %.0f MiB read; reading all of the file takes %.2f s of CPU",
        indexing.nanos / 1e9, indexing.bytes / (1 << 20), copying.nanos / 1e9);
    printLine("DistributedLzoIndexer, as a local job: %.2f s", measureWallSeconds(distributed));
  }

  /** Alternates between the two modes for each split, so that noise affects both. */
  private void readSplits(Path file) throws Exception {
    Path index = file.suffix(LzoIndex.LZO_INDEX_SUFFIX);
    Path renamedIndex = file.suffix(".tmp");
    List<InputSplit> alignedSplits =
        new LzoTextInputFormat().getSplits(createJob(file, SPLIT_LENGTH));
    fs.rename(index, renamedIndex);
    List<InputSplit> uniformSplits =
        new LzoTextInputFormat().getSplits(createJob(file, SPLIT_LENGTH));
    Cost indexed = new Cost(0);
    Cost searched = new Cost(0);
    for (int i = 0; i < uniformSplits.size(); i++) {
      Cost withIndex = new Cost();
      Cost withoutIndex = new Cost();
      for (int round = 0; round < ROUND_COUNT; round++) {
        withoutIndex.measure(createReadTask(uniformSplits.get(i)));
        fs.rename(renamedIndex, index);
        withIndex.measure(createReadTask(alignedSplits.get(i)));
        fs.rename(index, renamedIndex);
      }
      indexed.add(withIndex);
      searched.add(withoutIndex);
    }
    printLine(
        "reading splits of 128 MiB without an index, over with one: %.3f of the CPU, %.3f of the"
            + " bytes",
        searched.nanos / indexed.nanos, searched.bytes / indexed.bytes);
  }

  private Callable<Long> createReadTask(InputSplit split) {
    return () -> TextBench.countLines(new LzoTextInputFormat(), split, conf);
  }

  private Job createJob(Path file, long splitLength) throws IOException {
    Job job = Job.getInstance(conf);
    job.setInputFormatClass(LzoTextInputFormat.class);
    job.setOutputFormatClass(NullOutputFormat.class);
    job.setNumReduceTasks(0);
    FileInputFormat.addInputPath(job, file);
    FileInputFormat.setMinInputSplitSize(job, splitLength);
    return job;
  }

  private static double measureWallSeconds(Callable<Boolean> task) throws Exception {
    long minNanos = Long.MAX_VALUE;
    for (int round = 0; round < 2; round++) {
      long start = System.nanoTime();
      if (!task.call()) {
        throw new IOException("the job failed");
      }
      minNanos = Math.min(minNanos, System.nanoTime() - start);
    }
    return minNanos / 1e9;
  }

  private static void printLine(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }

  /** The minimum CPU time of a task over its runs, and the number of bytes that it reads. */
  private static final class Cost {
    double nanos;
    double bytes;

    Cost() {
      this(Double.POSITIVE_INFINITY);
    }

    Cost(double nanos) {
      this.nanos = nanos;
    }

    @SuppressWarnings("deprecation") // Its replacement reports only one class for each scheme.
    void measure(Callable<?> task) throws Exception {
      FileSystem.Statistics local = FileSystem.getStatistics("file", RawLocalFileSystem.class);
      long initialBytesRead = local.getBytesRead();
      nanos = Math.min(nanos, Comparison.measureCpuNanos(task));
      bytes = local.getBytesRead() - initialBytesRead;
    }

    void add(Cost other) {
      nanos += other.nanos;
      bytes += other.bytes;
    }
  }
}
