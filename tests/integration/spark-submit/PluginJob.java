package integration;

import static java.util.stream.Collectors.toList;

import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyNative;

/**
 * The application that {@link PluginTest} submits. Its arguments are the output directory and the
 * steps. Each step writes its rows to {@code STEP.txt}, and its metrics to the report.
 */
public final class PluginJob {
  private static final String METRIC_PREFIX = "HadoopLzoPlugin.";

  private final Path directory;
  private final Properties report = new Properties();
  private final SparkSession spark =
      SparkSession.builder()
          .config("spark.ui.enabled", false)
          .config("spark.io.compression.codec", "snappy")
          .config("spark.sql.files.maxPartitionBytes", Table.SPLIT_BYTES)
          .config("spark.sql.shuffle.partitions", 2)
          .config("spark.metrics.conf.*.sink.jmx.class", "org.apache.spark.metrics.sink.JmxSink")
          .getOrCreate();

  private PluginJob(Path directory) {
    this.directory = directory;
  }

  public static void main(String[] args) throws Exception {
    PluginJob job = new PluginJob(Paths.get(args[0]));
    try {
      job.runSteps(args[1].split(","));
    } finally {
      job.spark.stop();
    }
  }

  private void runSteps(String[] steps) throws Exception {
    report.setProperty("driver.version", getSnappyVersion());
    report.setProperty("driver.jvm", ManagementFactory.getRuntimeMXBean().getName());
    for (String suffix : new String[] {"lzo", "snappy"}) {
      report.setProperty(suffix + ".partitions", "" + readText(suffix).rdd().getNumPartitions());
    }
    JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
    for (String step : steps) {
      Files.write(directory.resolve(step + ".txt"), runStep(step).collectAsList());
      context
          .parallelize(Collections.singletonList(0), 1)
          .map(unused -> describeExecutor())
          .first()
          .forEach((key, value) -> report.setProperty(step + "." + key, value));
    }
    try (OutputStream out = Files.newOutputStream(directory.resolve("report.properties"))) {
      report.store(out, null);
    }
  }

  private Dataset<String> runStep(String step) {
    switch (step) {
      case "parquet":
      case "avro":
        String table = directory.resolve(step).toString();
        readText("txt").write().option("compression", "snappy").format(step).save(table);
        return spark.read().format(step).load(table).as(Encoders.STRING());
      case "shuffle":
        return readText("txt").repartition(2);
      case "lzo":
      case "snappy":
        return readText(step);
      default: // A table of another run: RUN.FORMAT.
        String[] parts = step.split("\\.");
        Path path = directory.resolveSibling(parts[0]).resolve(parts[1]);
        return spark.read().format(parts[1]).load(path.toString()).as(Encoders.STRING());
    }
  }

  private Dataset<String> readText(String suffix) {
    return spark.read().textFile(directory.resolveSibling("table." + suffix).toString());
  }

  private static Map<String, String> describeExecutor() throws Exception {
    Map<String, String> values = new HashMap<>();
    values.put("version", getSnappyVersion());
    values.put("jvm", ManagementFactory.getRuntimeMXBean().getName());
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    List<ObjectName> metrics =
        server.queryNames(new ObjectName("metrics:*"), null).stream()
            .filter(metric -> metric.getKeyProperty("name").contains(METRIC_PREFIX))
            .collect(toList());
    for (ObjectName metric : metrics) {
      String name = metric.getKeyProperty("name").split(METRIC_PREFIX)[1];
      values.put(name, server.getAttribute(metric, "Value").toString());
    }
    return values;
  }

  private static String getSnappyVersion() {
    Snappy.maxCompressedLength(0); // Loads snappy-java's own library.
    return new SnappyNative().nativeLibraryVersion();
  }
}
