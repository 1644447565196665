package com.hadoop.compression.bench;

import com.hadoop.compression.lzo.GPLNativeCodeLoader;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.slf4j.LoggerFactory;

/** How long a fresh JVM takes to find and load the library. */
public final class LoadBench {
  private static final int RUN_COUNT = 11;

  private LoadBench() {}

  /** Prints the milliseconds for one load. */
  public static void main(String[] args) {
    LoggerFactory.getLogger(LoadBench.class); // Excludes the initialization of logging.
    long start = System.nanoTime();
    if (!GPLNativeCodeLoader.isNativeCodeLoaded()) {
      throw new IllegalStateException("the native library did not load");
    }
    System.out.println((System.nanoTime() - start) / 1e6);
  }

  static void run() throws Exception {
    System.out.printf("%nLoading the library, median wall time of %d fresh JVMs%n", RUN_COUNT);
    measureRow("from java.library.path", Collections.emptyList());
    measureRow("from the jar", Collections.singletonList("-Djava.library.path=/nonexistent"));
  }

  private static void measureRow(String label, List<String> options) throws Exception {
    double[] millis = new double[RUN_COUNT];
    for (int run = 0; run < RUN_COUNT; run++) {
      millis[run] = Double.parseDouble(ChildJvm.run(options, LoadBench.class));
    }
    Arrays.sort(millis);
    System.out.printf(Locale.ROOT, "%-30s %6.1f ms%n", label, millis[RUN_COUNT / 2]);
  }
}
