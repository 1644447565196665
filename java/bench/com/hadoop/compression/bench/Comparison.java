package com.hadoop.compression.bench;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Measures hadoop-lzo-rs and a baseline on every file, in thread CPU time, and prints the ratios.
 *
 * <p>A round processes each file once per implementation, so that the branch predictor cannot learn
 * a file and noise affects both implementations. The fastest round of each is reported.
 *
 * <p>The property {@code row.millis} sets the minimum CPU time per row, and {@code row.filter} is a
 * regular expression that selects rows by label.
 */
final class Comparison {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final int MIN_ROUND_COUNT = 8;
  private static final long MIN_NANOS_PER_ROW = 1_000_000 * Long.getLong("row.millis", 1500);
  private static final Pattern ROW_FILTER = Pattern.compile(System.getProperty("row.filter", ""));

  private final List<byte[]> samples;

  /** Indexes of the samples in the means. The other samples are named in parentheses. */
  private final int[] compressibleIndexes;

  /** An implementation under comparison: given a file, it prepares the task that is timed. */
  interface Implementation {
    Callable<?> prepare(byte[] uncompressed) throws Exception;
  }

  /** Prints the table header. */
  Comparison(String title, Map<String, byte[]> files) {
    samples = new ArrayList<>(files.values());
    compressibleIndexes =
        IntStream.range(0, samples.size())
            .filter(index -> Corpus.isCompressible(samples.get(index)))
            .toArray();
    System.out.printf("%n%s%n%-58s %6s %6s %6s ", title, "", "ratio", "MB/s", "base");
    files.forEach((name, sample) ->
        System.out.printf(Corpus.isCompressible(sample) ? " %9.9s" : " (%7.7s)", name));
    System.out.println();
  }

  /** Prints the geometric means of the ratio and of both speeds, then the ratio for each file. */
  void measureRow(String label, Implementation product, Implementation baseline) throws Exception {
    if (!ROW_FILTER.matcher(label).find()) {
      return;
    }
    Callable<?>[][] tasks = new Callable<?>[2][samples.size()];
    for (int fileIndex = 0; fileIndex < samples.size(); fileIndex++) {
      tasks[0][fileIndex] = product.prepare(samples.get(fileIndex));
      tasks[1][fileIndex] = baseline.prepare(samples.get(fileIndex));
    }
    double[][] speeds = new double[2][samples.size()];
    long start = THREADS.getCurrentThreadCpuTime();
    for (int round = 0;
        round < MIN_ROUND_COUNT || THREADS.getCurrentThreadCpuTime() - start < MIN_NANOS_PER_ROW;
        round++) {
      for (int implementationIndex = 0; implementationIndex < 2; implementationIndex++) {
        for (int fileIndex = 0; fileIndex < samples.size(); fileIndex++) {
          double speed =
              1e3
                  * samples.get(fileIndex).length
                  / measureCpuNanos(tasks[implementationIndex][fileIndex]);
          speeds[implementationIndex][fileIndex] =
              Math.max(speeds[implementationIndex][fileIndex], speed);
        }
      }
    }
    double productMean = computeGeometricMean(speeds[0]);
    double baselineMean = computeGeometricMean(speeds[1]);
    System.out.printf(
        Locale.ROOT,
        "%-58s %6.2f %6.0f %6.0f ",
        label,
        productMean / baselineMean,
        productMean,
        baselineMean);
    for (int fileIndex = 0; fileIndex < samples.size(); fileIndex++) {
      System.out.printf(Locale.ROOT, " %9.2f", speeds[0][fileIndex] / speeds[1][fileIndex]);
    }
    System.out.println();
  }

  /** Returns the CPU time that this thread spends on {@code task}. */
  static long measureCpuNanos(Callable<?> task) throws Exception {
    long start = THREADS.getCurrentThreadCpuTime();
    task.call();
    return Math.max(1, THREADS.getCurrentThreadCpuTime() - start);
  }

  private double computeGeometricMean(double[] values) {
    return Math.exp(
        Arrays.stream(compressibleIndexes)
            .mapToDouble(index -> Math.log(values[index]))
            .average()
            .orElse(Double.NaN));
  }
}
