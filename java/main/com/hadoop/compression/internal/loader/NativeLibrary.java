package com.hadoop.compression.internal.loader;

/**
 * The native library, loaded once for each class loader on first use.
 *
 * <p>It is not loaded by a static initializer: a full heap or stack would make that fail, and the
 * class would then be unusable for the life of the JVM.
 */
public final class NativeLibrary {
  private static LibraryLoader loader;
  private static volatile boolean isResolved;
  private static String location;

  private NativeLibrary() {}

  /** Whether the library could be loaded. */
  public static boolean isLoaded() {
    if (!isResolved) {
      load();
    }
    return location != null;
  }

  /**
   * Returns only if the library is loaded.
   *
   * @throws IllegalStateException otherwise, listing every location that was tried
   */
  public static void require() {
    if (!isLoaded()) {
      throw new IllegalStateException(loader.formatFailures());
    }
  }

  /** Where the library was loaded from. */
  public static String getLocation() {
    require();
    return location;
  }

  /** The set of vector instructions that the kernels use. */
  public static String getCpuTier() {
    require();
    return LoaderNatives2.getCpuTier();
  }

  /** After an {@link Error}, the next call repeats the steps that did not complete. */
  private static synchronized void load() {
    if (isResolved) {
      return;
    }
    if (location == null) {
      loader = new LibraryLoader();
      location = loader.load();
    }
    if (location != null) {
      LoaderNatives2.setPinningAllowed(GarbageCollector.allowsPinning());
    }
    loader.logResult(location);
    isResolved = true;
  }
}
