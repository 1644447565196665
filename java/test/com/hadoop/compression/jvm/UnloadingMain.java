package com.hadoop.compression.jvm;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Uses each library in class loaders that are then dropped, on a thread that outlives them. */
final class UnloadingMain {
  private static final int LOADER_COUNT = 3;

  private UnloadingMain() {}

  public static void main(String[] args) throws Exception {
    // Its initialiser stores an exception, whose stack trace would retain the first class loader.
    Class.forName("org.apache.hadoop.util.Shell");
    ExecutorService worker = Executors.newSingleThreadExecutor();
    try {
      for (Library library : Library.values()) {
        for (int index = 0; index < LOADER_COUNT; index++) {
          worker.submit(() -> useInNewLoader(library)).get();
        }
        Library.waitUntilUnmapped(0);
      }
    } finally {
      // A thread-local destructor in an unmapped library would crash the JVM as the thread ends.
      worker.shutdown();
    }
  }

  private static Void useInNewLoader(Library library) throws Exception {
    try (LibraryClassLoader loader = library.createLoader()) {
      library.listMemoryOperations(loader).forEach(Operation::verify);
      if (Library.countMappings() == 0) {
        throw new AssertionError(library + " is in use, but /proc/self/maps does not list it");
      }
    }
    return null;
  }
}
