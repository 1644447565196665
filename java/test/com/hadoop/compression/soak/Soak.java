package com.hadoop.compression.soak;

import com.hadoop.compression.jvm.Library;
import com.hadoop.compression.jvm.LibraryClassLoader;
import com.hadoop.compression.jvm.Operation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;

/** Many threads share the codecs and their pool, with valid input and failures. See make soak. */
public final class Soak {
  private static final int THREAD_COUNT = 32;
  private static final int SMALL_STACK_SIZE = 192 << 10;

  /** Threads are replaced after this many iterations, which exposes leaks per thread. */
  private static final int ITERATIONS_PER_THREAD = 200;

  private static final int LOADERS_PER_COLLECTION = 4;
  private static final int SAMPLE_COUNT = 10;
  private static final long MAX_GROWTH_KIB = 16 << 10;

  /** In a shorter run the JIT compilers are still allocating in the second half. */
  private static final int MIN_SECONDS_FOR_GROWTH_CHECK = 120;

  /** The libgplcompression and libsnappyjava of the application class loader. */
  private static final int MAX_PERMANENT_LIBRARY_COUNT = 2;

  private final Map<SoakIteration.Kind, LongAdder> counts = new ConcurrentSkipListMap<>();
  private final AtomicReference<Throwable> failure = new AtomicReference<>();
  private final Thread[] workers = new Thread[THREAD_COUNT];
  private final Random random = new Random(1);
  private volatile boolean isStopping;
  private int loaderCount;

  /** Argument: seconds to run. The heap must be fixed and pre-touched, or its growth counts. */
  public static void main(String[] args) throws Exception {
    long seconds = Long.parseLong(args[0]);
    // Its initialiser stores an exception, whose stack trace would retain a temporary class loader.
    Class.forName("org.apache.hadoop.util.Shell");
    Soak soak = new Soak();
    long[] resident = new long[SAMPLE_COUNT];
    for (int sample = 0; sample < SAMPLE_COUNT; sample++) {
      soak.runFor(TimeUnit.SECONDS.toMillis(seconds) / SAMPLE_COUNT);
      resident[sample] = readResidentKib();
      System.out.println(
          resident[sample] / 1024
              + " MiB resident after "
              + soak.counts
              + " and "
              + soak.loaderCount
              + " class loaders");
    }
    soak.stop();
    Library.waitUntilUnmapped(MAX_PERMANENT_LIBRARY_COUNT);
    // The first half is for the compilers and the allocator to reach a steady state.
    long growth = resident[SAMPLE_COUNT - 1] - resident[SAMPLE_COUNT / 2 - 1];
    if (seconds < MIN_SECONDS_FOR_GROWTH_CHECK) {
      System.out.println("memory growth is checked from " + MIN_SECONDS_FOR_GROWTH_CHECK + " s");
    } else if (growth > MAX_GROWTH_KIB) {
      throw new AssertionError("resident memory grew by " + growth + " KiB in the second half");
    }
    System.out.println("passed");
  }

  void runFor(long millis) throws Exception {
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
    while (System.nanoTime() < deadline && failure.get() == null) {
      for (int index = 0; index < THREAD_COUNT; index++) {
        if (workers[index] == null || !workers[index].isAlive()) {
          long seed = random.nextLong();
          workers[index] =
              new Thread(null, () -> runWorker(seed), "soak", index % 2 * SMALL_STACK_SIZE);
          workers[index].setDaemon(true);
          workers[index].start();
        }
      }
      workers[random.nextInt(THREAD_COUNT)].interrupt();
      Thread.sleep(20);
      if (loaderCount == 0 || random.nextInt(20) == 0) {
        useTemporaryClassLoader();
      }
    }
    throwIfFailed();
  }

  void stop() throws InterruptedException {
    isStopping = true;
    for (Thread worker : workers) {
      worker.join(TimeUnit.MINUTES.toMillis(1));
      if (worker.isAlive()) {
        throw new AssertionError("a thread hangs");
      }
    }
    throwIfFailed();
  }

  /** Loads another copy of the jar and its library, uses it on this thread, and drops it. */
  private void useTemporaryClassLoader() throws Exception {
    try (LibraryClassLoader loader = Library.JAR.createLoader()) {
      Library.JAR.listMemoryOperations(loader).forEach(Operation::verify);
    }
    // Without a full collection, unreachable class loaders accumulate in the old generation.
    if (++loaderCount % LOADERS_PER_COLLECTION == 0) {
      System.gc();
    }
  }

  private void runWorker(long seed) {
    for (long iteration = seed;
        iteration != seed + ITERATIONS_PER_THREAD && !isStopping;
        iteration++) {
      try {
        counts
            .computeIfAbsent(new SoakIteration(iteration).run(), kind -> new LongAdder())
            .increment();
      } catch (IOException | RuntimeException | Error e) {
        failure.compareAndSet(null, new AssertionError("iteration " + iteration + " failed", e));
        isStopping = true;
      }
    }
  }

  private void throwIfFailed() {
    if (failure.get() != null) {
      throw new AssertionError(failure.get());
    }
  }

  private static long readResidentKib() throws IOException {
    String line =
        Files.readAllLines(Paths.get("/proc/self/status")).stream()
            .filter(field -> field.startsWith("VmRSS"))
            .findFirst()
            .get();
    return Long.parseLong(line.replaceAll("\\D", ""));
  }
}
