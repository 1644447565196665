package com.hadoop.compression.internal.loader;

/**
 * The native methods that identify and configure libgplcompression.
 *
 * <p>The digit in the name of each natives class is the interface version. It is part of every
 * symbol, so the JVM cannot bind a method to a library that expects other arguments. The loader
 * checks only this class, so increment the digit of all natives classes together.
 */
final class LoaderNatives2 {
  private LoaderNatives2() {}

  static native String getVersion();

  static native String getCpuTier();

  /** Lets the natives pin arrays instead of copying them. */
  static native void setPinningAllowed(boolean isAllowed);
}
