package com.hadoop.compression.doctor;

import com.hadoop.compression.snappy.FastSnappyCodec;
import java.util.Arrays;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.SnappyCodec;

/**
 * Reports which Snappy implementation a codec uses. It uses reflection, because each Hadoop version
 * has either libhadoop's or snappy-java's.
 */
final class SnappyCheck {
  static final String SYSTEM_LIBRARY_PROPERTY = "org.xerial.snappy.use.systemlib";

  private static final String TOPIC = "Snappy";
  private static final String USE_FAST_CODEC =
      "list " + FastSnappyCodec.class.getName() + " last in io.compression.codecs";

  private SnappyCheck() {}

  /** Returns whether the codec should work. */
  static boolean run(CompressionCodec codec, Report report) {
    if (codec instanceof FastSnappyCodec) {
      report.printOk(TOPIC, "hadoop-lzo-rs, in the library above");
      return true;
    }
    if (!(codec instanceof SnappyCodec)) {
      report.printNote(TOPIC, "that codec's own; for hadoop-lzo-rs, " + USE_FAST_CODEC);
      return true;
    }
    boolean usesLibhadoop =
        Arrays.stream(SnappyCodec.class.getMethods())
            .anyMatch(method -> method.getName().equals("isNativeCodeLoaded"));
    return usesLibhadoop ? checkLibhadoop(report) : checkSnappyJava(report);
  }

  private static boolean checkLibhadoop(Report report) {
    try {
      SnappyCodec.class.getMethod("checkNativeCodeLoaded").invoke(null);
      Object library = SnappyCodec.class.getMethod("getLibraryName").invoke(null);
      report.printOk(TOPIC, library + ", through libhadoop");
      return true;
    } catch (ReflectiveOperationException | LinkageError e) {
      report.printNote(
          TOPIC,
          "none, as libhadoop or its Snappy is missing; for hadoop-lzo-rs, " + USE_FAST_CODEC);
      return false;
    }
  }

  private static boolean checkSnappyJava(Report report) {
    String version;
    try {
      ClassLoader loader = SnappyCodec.class.getClassLoader();
      Class.forName("org.xerial.snappy.Snappy", true, loader);
      Class<?> natives = Class.forName("org.xerial.snappy.SnappyNative", true, loader);
      version =
          (String)
              natives
                  .getMethod("nativeLibraryVersion")
                  .invoke(natives.getConstructor().newInstance());
    } catch (ReflectiveOperationException | Error e) { // snappy-java fails with Errors of its own.
      report.printProblem(
          TOPIC,
          "snappy-java does not load: " + Report.formatRootCause(e),
          Boolean.getBoolean(SYSTEM_LIBRARY_PROPERTY)
              ? "put libsnappyjava.so on java.library.path, or drop -D" + SYSTEM_LIBRARY_PROPERTY
              : USE_FAST_CODEC);
      return false;
    }
    if (version.contains("hadoop-lzo-rs")) {
      report.printOk(TOPIC, "hadoop-lzo-rs, through snappy-java: " + version);
    } else {
      report.printNote(
          TOPIC,
          "snappy-java's own; for hadoop-lzo-rs, run install.sh and put the directory\n"
              + "lib/snappy-java of the Hadoop home first on the class path");
    }
    return true;
  }
}
