package com.hadoop.compression.spark;

import java.util.Collections;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.api.plugin.SparkPlugin;

/**
 * Runs Spark's Snappy on hadoop-lzo-rs, splits {@code .lzo} and {@code .snappy} text files, and
 * registers byte counts as metrics.
 *
 * <pre>
 * spark-submit --jars hadoop-lzo-rs.jar --conf spark.plugins=com.hadoop.compression.spark.HadoopLzoPlugin
 * </pre>
 */
public final class HadoopLzoPlugin implements SparkPlugin {
  @Override
  public DriverPlugin driverPlugin() {
    return new DriverPlugin() {
      @Override
      public Map<String, String> init(SparkContext sparkContext, PluginContext context) {
        PluginStartup.startDriver(context, sparkContext.hadoopConfiguration());
        return Collections.emptyMap();
      }
    };
  }

  @Override
  public ExecutorPlugin executorPlugin() {
    return new ExecutorPlugin() {
      @Override
      public void init(PluginContext context, Map<String, String> extraConf) {
        PluginStartup.startExecutor(context);
      }
    };
  }
}
