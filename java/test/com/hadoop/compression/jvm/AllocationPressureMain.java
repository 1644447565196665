package com.hadoop.compression.jvm;

import com.hadoop.compression.testing.Samples;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.compress.CompressionCodec;

/**
 * Threads write, read and allocate while a third of a 128 MiB heap is free. A pinned array that
 * blocks garbage collection makes one of the allocations throw an OutOfMemoryError.
 */
final class AllocationPressureMain {
  private static final int THREAD_COUNT = 16;
  private static final int ITERATION_COUNT = 30;
  private static final int RETAINED_BYTES = 56 << 20;
  private static final byte[] DATA = Samples.generateLines(50_000);
  private static final List<byte[]> RETAINED = new ArrayList<>();

  /** Keeps the compiler from eliminating the allocations. */
  static volatile byte[] garbage;

  private AllocationPressureMain() {}

  public static void main(String[] args) throws Exception {
    CompressionCodec codec =
        CodecOperations.createCodec(
            Library.JAR.createLoader(),
            CodecOperations.LZOP,
            CodecOperations.createConfiguration(256 << 10));
    byte[] file = CodecOperations.compress(codec, DATA);
    while (RETAINED.size() < RETAINED_BYTES >> 16) {
      RETAINED.add(new byte[1 << 16]);
    }
    List<Callable<Void>> tasks = new ArrayList<>();
    for (int index = 0; index < THREAD_COUNT; index++) {
      tasks.add(() -> runTask(codec, file));
    }
    ExecutorService executor = Executors.newFixedThreadPool(THREAD_COUNT);
    try {
      for (Future<Void> result : executor.invokeAll(tasks)) {
        result.get();
      }
    } finally {
      executor.shutdown();
    }
  }

  private static Void runTask(CompressionCodec codec, byte[] file) throws Exception {
    try (OutputStream out = codec.createOutputStream(new IOUtils.NullOutputStream())) {
      for (int iteration = 0; iteration < ITERATION_COUNT; iteration++) {
        garbage = new byte[1 << 20];
        out.write(DATA);
        byte[] output = new byte[DATA.length];
        try (InputStream in = codec.createInputStream(new ByteArrayInputStream(file))) {
          IOUtils.readFully(in, output, 0, output.length);
        }
        if (!TestData.isEqual(DATA, output, output.length)) {
          throw new AssertionError("wrong bytes in iteration " + iteration);
        }
      }
    }
    return null;
  }
}
