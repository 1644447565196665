package com.hadoop.compression.jvm;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** snappy-java, bound to libgplcompression as the Spark plugin does. */
class BindingTest {
  @Test
  void libraryStaysLoadedExactlyAsLongAsBoundClass(@TempDir Path directory) throws Exception {
    JvmSafetyTest.createJvm(directory, "Serial")
        .addOption("-XX:SoftRefLRUPolicyMSPerMB=0")
        .setProperty("org.xerial.snappy.use.systemlib", false)
        .run(BindingMain.class.getName())
        .assertExitStatus(0)
        .assertPrints("unloaded with snappy-java");
  }
}
