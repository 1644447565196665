package com.hadoop.compression.doctor;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;

/** Finds the settings that jobs get, and those that Hadoop silently overrides. */
final class SettingsCheck {
  private static final String TOPIC = "settings";
  private static final String SPARK_PREFIX = "spark.hadoop.";

  private SettingsCheck() {}

  /**
   * Returns {@code conf} with the {@code spark.hadoop.*} settings applied as Spark does. They come
   * from {@code conf} itself, or from the system properties that spark-submit sets.
   */
  static Configuration applySparkSettings(Configuration conf, Report report) {
    Map<String, String> settings = new TreeMap<>();
    for (String name : System.getProperties().stringPropertyNames()) {
      if (name.startsWith(SPARK_PREFIX)) {
        settings.put(name.substring(SPARK_PREFIX.length()), System.getProperty(name));
      }
    }
    settings.putAll(conf.getPropsWithPrefix(SPARK_PREFIX));
    Configuration result = new Configuration(conf);
    settings.forEach(result::set);
    if (!settings.isEmpty()) {
      // Values may be credentials.
      report.printNote(
          TOPIC, "from " + SPARK_PREFIX + "*: " + String.join(", ", settings.keySet()));
    }
    return result;
  }

  /** mapred-default.xml is loaded after core-site.xml, so its defaults replace values there. */
  static void checkCoreSite(Configuration conf, Report report) {
    Configuration coreSite = new Configuration(false);
    coreSite.addResource("core-site.xml");
    for (String key : coreSite.getValByRegex("^mapreduce\\..*compress").keySet()) {
      String[] sources = conf.getPropertySources(key);
      if (sources != null
          && Arrays.asList(sources).contains("mapred-default.xml")
          && !coreSite.getTrimmed(key).equals(conf.getTrimmed(key))) {
        report.printProblem(
            TOPIC,
            key
                + " (or its old mapred.* name) in core-site.xml has no effect:\n"
                + "mapred-default.xml overrides it with "
                + conf.get(key),
            "move it to mapred-site.xml");
      }
    }
  }
}
