package integration;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyNative;

/** Asserts which native library snappy-java has loaded. */
final class SnappyJava {
  private SnappyJava() {}

  static void assertUsesHadoopLzoRsLibrary() {
    assertTrue(getNativeLibraryVersion().contains("hadoop-lzo-rs"), getNativeLibraryVersion());
  }

  static void assertUsesBundledLibrary() {
    assertFalse(getNativeLibraryVersion().contains("hadoop-lzo-rs"), getNativeLibraryVersion());
  }

  private static String getNativeLibraryVersion() {
    // The class Snappy loads the library, but its own version method reads a resource of the jar.
    Snappy.maxCompressedLength(0);
    return new SnappyNative().nativeLibraryVersion();
  }
}
