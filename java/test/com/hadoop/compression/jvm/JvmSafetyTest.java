package com.hadoop.compression.jvm;

import com.hadoop.compression.testing.ChildJvm;
import java.nio.file.Path;
import java.nio.file.Paths;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No library crashes the JVM or returns a wrong result. Each main class throws on a failure. */
class JvmSafetyTest {
  @TempDir Path directory;

  /** A JVM with the test classes and Hadoop on its class path, but not our jar. */
  static ChildJvm createJvm(Path directory, String collector) throws Exception {
    return new ChildJvm(directory)
        .addClassPath(
            Paths.get(Library.class.getProtectionDomain().getCodeSource().getLocation().toURI()))
        .addOption("-XX:-UseSerialGC")
        .addOption("-XX:+Use" + collector + "GC")
        .setProperty("dist.dir", ChildJvm.DIST)
        .setProperty("hadoop.classpath", System.getProperty("hadoop.classpath"))
        .setProperty("java.io.tmpdir", directory)
        .setProperty("org.xerial.snappy.use.systemlib", true);
  }

  @Test
  void fullHeapCausesOnlyOutOfMemoryErrors() throws Exception {
    createJvm(directory, "Serial")
        .addOption("-Xmx24m")
        .run(FullHeapMain.class.getName())
        .assertExitStatus(0);
  }

  @Test
  void deepStackCausesOnlyStackOverflowErrors() throws Exception {
    createJvm(directory, "Serial").run(DeepStackMain.class.getName()).assertExitStatus(0);
  }

  @Test
  void contextClassLoaderHasNoEffect() throws Exception {
    createJvm(directory, "Serial").run(ContextLoaderMain.class.getName()).assertExitStatus(0);
  }

  @Test
  void librariesAreUnmappedWithTheirClassLoaders() throws Exception {
    createJvm(directory, "Serial")
        .addOption("-XX:SoftRefLRUPolicyMSPerMB=0")
        .run(UnloadingMain.class.getName())
        .assertExitStatus(0);
  }

  @Test
  void classesWithDifferentFieldLayoutsShareOneMapping() throws Exception {
    createJvm(directory, "Serial").run(SharedMappingMain.class.getName()).assertExitStatus(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"G1", "Parallel"})
  void streamsDoNotBlockGarbageCollection(String collector) throws Exception {
    createJvm(directory, collector)
        .addOption("-Xms128m")
        .addOption("-Xmx128m")
        .run(AllocationPressureMain.class.getName())
        .assertExitStatus(0);
  }
}
