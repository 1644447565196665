package com.hadoop.compression.jvm;

/** The natives of tests/jni-fault-injector. */
final class FaultInjector {
  /** The system property with the path of the library. */
  static final String LIBRARY_PROPERTY = "injector.library";

  static {
    System.load(System.getProperty(LIBRARY_PROPERTY));
  }

  private FaultInjector() {}

  /**
   * Starts recording the fallible JNI calls that our libraries make on this thread. The call at
   * {@code failureIndex} fails, and leaves {@code exception} pending if that function can throw.
   */
  static native void start(int failureIndex, Throwable exception);

  /** Stops recording, and returns the function of each call, separated by spaces. */
  static native String stop();
}
