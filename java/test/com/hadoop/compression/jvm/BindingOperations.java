package com.hadoop.compression.jvm;

import static com.hadoop.compression.jvm.LibraryClassLoader.invoke;

import java.lang.reflect.Method;

/** The Spark plugin's binding of snappy-java to libgplcompression. */
final class BindingOperations {
  private BindingOperations() {}

  /** Binds the snappy-java of {@code snappyLoader} to the library of {@code jarLoader}. */
  static void bind(ClassLoader jarLoader, ClassLoader snappyLoader, int level) throws Exception {
    Method bind =
        jarLoader
            .loadClass("com.hadoop.compression.spark.SnappyJavaBinding")
            .getDeclaredMethod("bind", ClassLoader.class, int.class);
    bind.setAccessible(true);
    invoke(bind, null, snappyLoader, level);
  }

  /** Returns an operation that binds a new copy of snappy-java each time. */
  static Operation createBindOperation(LibraryClassLoader jarLoader) {
    return new Operation(
        "bind snappy-java",
        () ->
            () -> {
              try (LibraryClassLoader snappyLoader = Library.SNAPPY_JAVA.createLoader()) {
                bind(jarLoader, snappyLoader, 1);
                return isBound(snappyLoader);
              }
            });
  }

  static boolean isBound(LibraryClassLoader snappyLoader) throws Exception {
    Object natives = snappyLoader.createInstance(Object.class, "org.xerial.snappy.SnappyNative");
    Object version = invoke(natives.getClass().getMethod("nativeLibraryVersion"), natives);
    return version.toString().startsWith("hadoop-lzo-rs");
  }
}
