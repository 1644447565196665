package com.hadoop.compression.demo;

import com.hadoop.compression.internal.loader.NativeLibrary;
import com.hadoop.compression.lzo.LzopCodec;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.io.MD5Hash;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.util.VersionInfo;

/**
 * Runs one job with LZO input, shuffle and output, and again uncompressed, and compares the
 * results.
 */
public final class Demo {
  private final Configuration conf = new Configuration();
  private final CompressionCodecFactory codecs = new CompressionCodecFactory(conf);
  private final Path tempDirectory;
  private final Path uncompressedInput;
  private final Path uncompressedOutput;
  private final Path lzoInput;
  private final Path lzoOutput;

  private Demo(Path directory) throws IOException {
    tempDirectory = Files.createDirectory(directory.resolve("tmp"));
    uncompressedInput = tempDirectory.resolve("input.txt");
    uncompressedOutput = tempDirectory.resolve("output/part-r-00000");
    lzoInput = directory.resolve("input.lzo");
    lzoOutput = directory.resolve("output/part-r-00000.lzo");
    conf.set("hadoop.tmp.dir", tempDirectory.toString());
    conf.set("mapreduce.jobtracker.staging.root.dir", tempDirectory.resolve("staging").toString());
    conf.setInt(Job.COMPLETION_POLL_INTERVAL_KEY, 100);
  }

  /** Takes a parent directory for the output and, optionally, a text file, compressed or not. */
  public static void main(String[] args) throws InterruptedException, ClassNotFoundException {
    try {
      Path parent = Files.createDirectories(Paths.get(args[0]).toAbsolutePath());
      new Demo(Files.createTempDirectory(parent, "run-"))
          .run(args.length > 1 ? Paths.get(args[1]) : null);
    } catch (IOException e) {
      System.err.println("demo: " + e.getMessage());
      System.exit(1);
    }
  }

  private void run(Path source) throws IOException, InterruptedException, ClassNotFoundException {
    System.out.println("Hadoop    " + VersionInfo.getVersion() + ", local runner");
    System.out.println("Library   " + NativeLibrary.getLocation());
    System.out.println("CPU tier  " + NativeLibrary.getCpuTier());
    try {
      prepareInputs(source);
      Counters uncompressed =
          WordCount.runUncompressed(
              conf, toHadoopPath(uncompressedInput), toHadoopPath(uncompressedOutput.getParent()));
      Counters lzo =
          WordCount.runWithLzo(conf, toHadoopPath(lzoInput), toHadoopPath(lzoOutput.getParent()));
      printReport(uncompressed, lzo);
      if (!computeDigest(uncompressedOutput).equals(computeDigest(lzoOutput))) {
        throw new IOException(lzoOutput + " differs from the uncompressed job's output");
      }
      System.out.printf("%nThe results are identical. The LZO output is %s%n", lzoOutput);
    } finally {
      FileUtil.fullyDelete(tempDirectory.toFile());
    }
  }

  private void prepareInputs(Path source) throws IOException {
    if (source == null) {
      SampleLog.write(uncompressedInput);
    } else if (!Files.isReadable(source) || Files.isDirectory(source)) {
      throw new IOException(source + " is not a readable file");
    } else {
      try (InputStream in = openDecompressed(source)) {
        Files.copy(in, uncompressedInput);
      } catch (IOException e) {
        throw new IOException(source + ": " + e.getMessage(), e);
      }
    }
    if (source != null && getCodec(source) instanceof LzopCodec) {
      Files.copy(source, lzoInput);
      return;
    }
    try (OutputStream out =
        getCodec(lzoInput).createOutputStream(Files.newOutputStream(lzoInput))) {
      Files.copy(uncompressedInput, out);
    }
  }

  private void printReport(Counters uncompressed, Counters lzo) throws IOException {
    System.out.printf("%n%-20s %14s %14s%n", "Word count", "uncompressed", "LZO");
    printRow("input bytes", Files.size(uncompressedInput), Files.size(lzoInput));
    printRow("shuffled bytes", TaskCounter.MAP_OUTPUT_MATERIALIZED_BYTES, uncompressed, lzo);
    printRow("output bytes", Files.size(uncompressedOutput), Files.size(lzoOutput));
    printRow("lines", TaskCounter.MAP_INPUT_RECORDS, uncompressed, lzo);
    printRow("words", TaskCounter.MAP_OUTPUT_RECORDS, uncompressed, lzo);
    printRow("distinct words", TaskCounter.REDUCE_OUTPUT_RECORDS, uncompressed, lzo);
  }

  private static void printRow(
      String label, TaskCounter counter, Counters uncompressed, Counters lzo) {
    printRow(
        label, uncompressed.findCounter(counter).getValue(), lzo.findCounter(counter).getValue());
  }

  private static void printRow(String label, long uncompressed, long lzo) {
    System.out.printf("%-20s %,14d %,14d%n", label, uncompressed, lzo);
  }

  private MD5Hash computeDigest(Path file) throws IOException {
    try (InputStream in = openDecompressed(file)) {
      return MD5Hash.digest(in);
    }
  }

  private InputStream openDecompressed(Path file) throws IOException {
    CompressionCodec codec = getCodec(file);
    InputStream in = Files.newInputStream(file);
    return codec == null ? in : codec.createInputStream(in);
  }

  private CompressionCodec getCodec(Path file) {
    return codecs.getCodec(toHadoopPath(file));
  }

  private static org.apache.hadoop.fs.Path toHadoopPath(Path file) {
    return new org.apache.hadoop.fs.Path(file.toUri());
  }
}
