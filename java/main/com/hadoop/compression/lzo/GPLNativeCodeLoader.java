package com.hadoop.compression.lzo;

import com.hadoop.compression.internal.loader.NativeLibrary;

/** Reports whether the native library could be loaded. */
public class GPLNativeCodeLoader {
  /** The library's name, without the platform's prefix and suffix. */
  public static final String LIBRARY_NAME = "gplcompression";

  /** Has no effect: {@code java.library.path} is always searched before the jar. */
  public static final String USE_BINARIES_ON_LIB_PATH = "com.hadoop.compression.lzo.use.libpath";

  /** Loads the library on the first call, and returns whether that succeeded. */
  public static boolean isNativeCodeLoaded() {
    return NativeLibrary.isLoaded();
  }
}
