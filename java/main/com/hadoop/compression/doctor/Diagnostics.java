package com.hadoop.compression.doctor;

import com.hadoop.compression.internal.loader.NativeLibrary;
import java.io.PrintStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.VersionInfo;

/** Runs all installation checks, except those whose prerequisite has failed. */
public final class Diagnostics {
  private Diagnostics() {}

  /** Prints the findings to {@code out}, and returns whether there was no problem. */
  public static boolean runChecks(Configuration hadoopConf, PrintStream out) {
    out.printf(
        "Hadoop %s, Java %s, %s %s%n%n",
        VersionInfo.getVersion(),
        System.getProperty("java.version"),
        System.getProperty("os.name"),
        System.getProperty("os.arch"));
    Report report = new Report(out);
    Configuration conf = SettingsCheck.applySparkSettings(hadoopConf, report);
    SettingsCheck.checkCoreSite(conf, report);
    boolean hasNoConflicts = ClassPathCheck.run(report);
    if (checkLibrary(report) && hasNoConflicts) {
      CodecCheck.run(conf, report);
    }
    TaskJvmCheck.run(conf, report);
    return report.printSummary();
  }

  private static boolean checkLibrary(Report report) {
    try {
      report.printOk("library", NativeLibrary.getLocation());
      report.printOk("CPU tier", NativeLibrary.getCpuTier());
      return true;
    } catch (IllegalStateException e) {
      report.printProblem(
          "library",
          e.getMessage(),
          "run install.sh from the package for this machine, or put its lib/native on"
              + " java.library.path");
      return false;
    }
  }
}
