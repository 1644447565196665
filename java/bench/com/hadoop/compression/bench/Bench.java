package com.hadoop.compression.bench;

import com.hadoop.compression.lzo.GPLNativeCodeLoader;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.util.VersionInfo;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.SimpleLayout;
import org.apache.log4j.WriterAppender;

/**
 * Runs the benchmarks that need a JVM: all of them, or those named as arguments.
 *
 * <p>They use only the public API, so they also run against the jar of another release.
 */
public final class Bench {
  private Bench() {}

  /** One table of results. */
  interface Section {
    void run(Corpus corpus) throws Exception;
  }

  /**
   * The property {@code corpus.dir} names a directory of sample files; without it, samples are
   * generated.
   */
  public static void main(String[] args) throws Exception {
    Map<String, Section> sections = new LinkedHashMap<>();
    sections.put("streams", StreamBench::runBulkCalls);
    sections.put("small", StreamBench::runSmallCalls);
    sections.put("library", LibraryBench::run);
    sections.put("load", corpus -> LoadBench.run());
    sections.put("lines", TextBench::run);
    sections.put("splits", SplitBench::run);
    sections.put("sort", SortBench::run);

    List<String> selectedNames = Arrays.asList(args);
    if (!sections.keySet().containsAll(selectedNames)) {
      throw new IllegalArgumentException(
          "unknown benchmark in " + selectedNames + "; expected " + sections.keySet());
    }
    Corpus corpus = Corpus.load(System.getProperty("corpus.dir", ""));
    System.out.printf(
        "Java %s, Hadoop %s, CPU tier %s%n",
        System.getProperty("java.version"), VersionInfo.getVersion(), loadLibraryAndGetCpuTier());
    for (Map.Entry<String, Section> section : sections.entrySet()) {
      if (selectedNames.isEmpty() || selectedNames.contains(section.getKey())) {
        section.getValue().run(corpus);
      }
    }
  }

  /** Parses the CPU tier from the line that is logged when the native library loads. */
  private static String loadLibraryAndGetCpuTier() {
    StringWriter log = new StringWriter();
    Logger logger = Logger.getLogger("com.hadoop.compression");
    logger.setLevel(Level.INFO);
    logger.setAdditivity(false);
    logger.addAppender(new WriterAppender(new SimpleLayout(), log));
    boolean isLoaded = GPLNativeCodeLoader.isNativeCodeLoaded();
    logger.removeAllAppenders();
    logger.setAdditivity(true);
    logger.setLevel(null);
    Matcher tier = Pattern.compile("CPU tier ([\\w.-]+)").matcher(log.toString());
    if (!isLoaded || !tier.find()) {
      throw new IllegalStateException("the native library did not report a CPU tier:\n" + log);
    }
    return tier.group(1);
  }
}
