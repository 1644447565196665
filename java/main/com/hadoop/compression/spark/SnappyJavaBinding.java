package com.hadoop.compression.spark;

import com.hadoop.compression.internal.loader.NativeLibrary;

/** Makes snappy-java call our kernels, whether or not it has loaded its own library. */
final class SnappyJavaBinding {
  private SnappyJavaBinding() {}

  /** Binds the snappy-java that {@code loader} sees, and sets the level of its encoder. */
  static void bind(ClassLoader loader, int level) throws ClassNotFoundException {
    NativeLibrary.require();
    Class<?> nativesClass = Class.forName("org.xerial.snappy.SnappyNative", true, loader);
    new LibraryRetainer().get(nativesClass);
    SparkNatives2.bindSnappyJava(nativesClass, level);
  }

  /**
   * Keeps our class loader, and so the library, loaded for exactly as long as a bound class is. A
   * class holds each of its values strongly while the key is reachable, and here the value is the
   * key.
   */
  private static final class LibraryRetainer extends ClassValue<LibraryRetainer> {
    @Override
    protected LibraryRetainer computeValue(Class<?> boundClass) {
      return this;
    }
  }
}
