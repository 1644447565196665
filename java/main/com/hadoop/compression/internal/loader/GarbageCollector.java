package com.hadoop.compression.internal.loader;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;

/** What the JVM's garbage collector does while native code has an array pinned. */
final class GarbageCollector {
  /** JEP 423 made G1 pin single regions. */
  private static final int FIRST_JDK_WITH_REGION_PINNING = 22;

  private GarbageCollector() {}

  /** Whether collection continues while an array is pinned. */
  static boolean allowsPinning() {
    if (Double.parseDouble(System.getProperty("java.specification.version"))
        < FIRST_JDK_WITH_REGION_PINNING) {
      return false;
    }
    for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      if (collector.getName().startsWith("G1 ")) {
        return true;
      }
    }
    return false;
  }
}
