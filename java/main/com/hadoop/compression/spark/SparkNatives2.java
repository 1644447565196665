package com.hadoop.compression.spark;

/** The native methods behind the plugin. */
final class SparkNatives2 {
  private SparkNatives2() {}

  /**
   * Binds the natives of snappy-java's {@code SnappyNative} to this library, which must then stay
   * loaded for as long as {@code nativesClass} does.
   */
  static native void bindSnappyJava(Class<?> nativesClass, int level);

  static native void setCountingEnabled(boolean isEnabled);

  /** Returns the counter at {@code index}; {@link ByteMetrics} has their order. */
  static native long getByteCount(int index);
}
