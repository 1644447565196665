package integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.spark.sql.v2.avro.AvroDataSourceV2;

/**
 * One run of {@link PluginJob} through the launch script of the Spark in {@code spark.home}.
 * Executors write their logs to {@code work} in that directory.
 */
final class SparkSubmit {
  private final Path directory;
  private final Path log;
  private final Properties report = new Properties();

  SparkSubmit(Path directory) throws IOException {
    this.directory = Files.createDirectory(directory);
    log = directory.resolve("spark-submit.log");
  }

  static Path findJar(Class<?> type) {
    return Paths.get(
        URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  /** Each of {@code pluginSettings} is {@code key=value}, without the plugin's key prefix. */
  SparkSubmit run(String master, Path pluginJar, String steps, String... pluginSettings)
      throws Exception {
    Path home = Paths.get(System.getProperty("spark.home"));
    assertTrue(Files.isDirectory(home), "run `make download-engines` to install " + home);
    List<String> command = new ArrayList<>();
    Collections.addAll(command, home.resolve("bin/spark-submit").toString(), "--master", master);
    // Spark's Avro source is a separate download.
    Collections.addAll(command, "--jars", pluginJar + "," + findJar(AvroDataSourceV2.class));
    Collections.addAll(
        command, "--conf", "spark.plugins=com.hadoop.compression.spark.HadoopLzoPlugin");
    for (String setting : pluginSettings) {
      Collections.addAll(command, "--conf", "spark.hadoopLzo." + setting);
    }
    Collections.addAll(
        command, "--class", PluginJob.class.getName(), createJobJar(), directory.toString(), steps);

    ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
    Map<String, String> environment = builder.environment();
    environment.remove("CLASSPATH");
    environment.put("SPARK_HOME", home.toString());
    environment.put("SPARK_LOCAL_IP", "127.0.0.1");
    environment.put("SPARK_SCALA_VERSION", "2.13");
    // Shortens the start-up of each JVM.
    environment.put("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    Process process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    assertEquals(0, process.waitFor(), "spark-submit failed; see " + log);
    try (InputStream in = Files.newInputStream(directory.resolve("report.properties"))) {
      report.load(in);
    }
    return this;
  }

  private String createJobJar() throws IOException {
    String jar = directory.resolve("job.jar").toString();
    String jarTool = System.getProperty("java.home") + "/bin/jar";
    Subprocesses.run(jarTool, "cf", jar, "-C", findJar(PluginJob.class).toString(), ".");
    return jar;
  }

  String getValue(String key) {
    return report.getProperty(key);
  }

  long getParquetLength() throws IOException {
    return Output.listParts(directory.resolve("parquet"), ".parquet").stream()
        .map(Path::toFile)
        .mapToLong(File::length)
        .sum();
  }

  void assertReturnedTable(String step) throws IOException {
    Table.assertSameRows(Table.ROWS, Files.readAllLines(directory.resolve(step + ".txt")));
  }

  void assertLogs(String phrase) throws IOException {
    assertTrue(
        new String(Files.readAllBytes(log), UTF_8).contains(phrase),
        "no \"" + phrase + "\" in " + log);
  }
}
