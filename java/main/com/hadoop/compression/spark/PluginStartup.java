package com.hadoop.compression.spark;

import com.hadoop.compression.internal.loader.NativeLibrary;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.api.plugin.PluginContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Activates the parts of the plugin in one JVM. A part that fails leaves Spark as it was. */
final class PluginStartup {
  private static final Logger LOG = LoggerFactory.getLogger(PluginStartup.class);
  private static final String KEY_PREFIX = "spark.hadoopLzo.";
  private static final String LEVEL_KEY = KEY_PREFIX + "snappyJava.level";

  private final SparkConf conf;
  private final List<String> statuses = new ArrayList<>();

  private interface Activation {
    void activate() throws ClassNotFoundException;
  }

  private PluginStartup(SparkConf conf) {
    this.conf = conf;
  }

  /** Binds snappy-java, lists the codecs in {@code hadoopConf} and registers the metrics. */
  static void startDriver(PluginContext context, Configuration hadoopConf) {
    PluginStartup startup = new PluginStartup(context.conf());
    if (startup.activateCommonParts(context)) {
      startup.activatePart("splittableCodecs", "on", () -> SplittableCodecs.appendTo(hadoopConf));
      startup.logStatuses();
    }
  }

  /** Tasks get the driver's Hadoop configuration, so an executor lists no codecs. */
  static void startExecutor(PluginContext context) {
    PluginStartup startup = new PluginStartup(context.conf());
    if (startup.activateCommonParts(context)) {
      startup.logStatuses();
    }
  }

  /** Returns false if the library cannot be loaded. */
  private boolean activateCommonParts(PluginContext context) {
    int level = getSnappyLevel();
    try {
      NativeLibrary.require();
    } catch (IllegalStateException e) {
      LOG.warn(
          "hadoop-lzo-rs plugin is inactive, and Spark keeps its own codecs: {}", e.getMessage());
      return false;
    }
    // Spark's class loader has the snappy-java of the shuffle, Parquet and Avro.
    ClassLoader sparkLoader = SparkConf.class.getClassLoader();
    activatePart("snappyJava", "level " + level, () -> SnappyJavaBinding.bind(sparkLoader, level));
    activatePart("metrics", "on", () -> ByteMetrics.register(context.metricRegistry()));
    return true;
  }

  private int getSnappyLevel() {
    String level = conf.get(LEVEL_KEY, "1").trim();
    if (!level.matches("[1-9]")) {
      throw new IllegalArgumentException(LEVEL_KEY + " is \"" + level + "\"; expected 1 to 9");
    }
    return Integer.parseInt(level);
  }

  private void activatePart(String part, String activeStatus, Activation activation) {
    String status = "off";
    if (isEnabled(part)) {
      try {
        activation.activate();
        status = activeStatus;
      } catch (ClassNotFoundException | LinkageError | IllegalStateException e) {
        LOG.warn("hadoop-lzo-rs plugin cannot activate {}: {}", part, e.toString());
        status = "failed";
      }
    }
    statuses.add(part + " " + status);
  }

  private boolean isEnabled(String part) {
    return conf.getBoolean(KEY_PREFIX + part + ".enabled", true);
  }

  private void logStatuses() {
    if (isEnabled("log")) {
      LOG.info(
          "hadoop-lzo-rs plugin, CPU tier {}: {}",
          NativeLibrary.getCpuTier(),
          String.join(", ", statuses));
    }
  }
}
