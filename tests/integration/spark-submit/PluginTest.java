package integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hadoop.compression.lzo.LzopCodec;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.util.ReflectionUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The Spark plugin under {@code spark-submit}. Files and logs stay in the working directory. */
class PluginTest {
  private static final Path DIRECTORY = Paths.get("").toAbsolutePath();
  private static final Path JAR = SparkSubmit.findJar(LzopCodec.class);
  private static final int TABLE_LENGTH = Table.toBytes().length;

  private static SparkSubmit cluster;

  @BeforeAll
  static void submitToCluster() throws Exception {
    Files.write(DIRECTORY.resolve("table.txt"), Table.toBytes());
    writeTable(LzopCodec.class);
    writeTable(SnappyCodec.class);
    cluster =
        new SparkSubmit(DIRECTORY.resolve("cluster"))
            .run("local-cluster[1,2,1024]", JAR, "parquet,avro,shuffle,lzo,snappy");
  }

  private static void writeTable(Class<? extends CompressionCodec> type) throws IOException {
    CompressionCodec codec = ReflectionUtils.newInstance(type, new Configuration());
    Path file = DIRECTORY.resolve("table" + codec.getDefaultExtension());
    try (OutputStream out = codec.createOutputStream(Files.newOutputStream(file))) {
      for (String row : Table.ROWS) {
        out.write((row + "\n").getBytes(UTF_8));
      }
    }
  }

  @Test
  void bindsSnappyJavaInDriverAndExecutor() throws IOException {
    assertNotEquals(cluster.getValue("driver.jvm"), cluster.getValue("parquet.jvm"));
    assertTrue(cluster.getValue("driver.version").startsWith("hadoop-lzo-rs"));
    assertTrue(cluster.getValue("parquet.version").startsWith("hadoop-lzo-rs"));
    cluster.assertLogs("snappyJava level 1, metrics on, splittableCodecs on");
  }

  @ParameterizedTest
  @CsvSource({"parquet,", "avro,parquet", "shuffle,avro"})
  void executorCompressesAndDecompressesAllRows(String step, String previousStep)
      throws IOException {
    cluster.assertReturnedTable(step);
    for (String metric : new String[] {"snappy.compression.", "snappy.decompression."}) {
      long uncompressed = getIncrease(metric + "uncompressedBytes", step, previousStep);
      long compressed = getIncrease(metric + "compressedBytes", step, previousStep);
      // Spark also compresses the collected rows once, which alone would not reach this bound.
      assertTrue(
          uncompressed > (metric.contains(".comp") ? 1.9 : 0.9) * TABLE_LENGTH,
          metric + uncompressed);
      assertTrue(0 < compressed && compressed < uncompressed, metric + compressed);
    }
    assertEquals("0", cluster.getValue(step + ".lzo.decompression.uncompressedBytes"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"lzo", "snappy"})
  void splitsUnindexedFile(String suffix) throws IOException {
    assertTrue(Integer.parseInt(cluster.getValue(suffix + ".partitions")) > 1);
    cluster.assertReturnedTable(suffix);
    String metric = suffix + ".decompression.uncompressedBytes";
    assertTrue(getIncrease(metric, suffix, "shuffle") >= TABLE_LENGTH);
  }

  @Test
  void levelShrinksParquetAndSparkReadsItWhenLibraryIsMissing() throws Exception {
    SparkSubmit level =
        new SparkSubmit(DIRECTORY.resolve("level"))
            .run(
                "local[2]",
                JAR,
                "parquet",
                "snappyJava.level=8",
                "metrics.enabled=false",
                "splittableCodecs.enabled=false");
    level.assertLogs("snappyJava level 8, metrics off, splittableCodecs off");
    assertTrue(level.getParquetLength() < 0.9 * cluster.getParquetLength());
    assertNull(level.getValue("parquet.snappy.compression.uncompressedBytes"));
    assertEquals("1", level.getValue("lzo.partitions"));

    String steps = "cluster.parquet,cluster.avro,level.parquet,snappy";
    SparkSubmit stock =
        new SparkSubmit(DIRECTORY.resolve("stock")).run("local[2]", copyJarWithoutLibrary(), steps);
    stock.assertLogs("Spark keeps its own codecs: native-lzo library not available");
    assertFalse(stock.getValue("driver.version").contains("hadoop-lzo-rs"));
    assertEquals("1", stock.getValue("snappy.partitions"));
    for (String step : steps.split(",")) {
      stock.assertReturnedTable(step);
    }
  }

  private static long getIncrease(String metric, String step, String previousStep) {
    return Long.parseLong(cluster.getValue(step + "." + metric))
        - (previousStep == null
            ? 0
            : Long.parseLong(cluster.getValue(previousStep + "." + metric)));
  }

  private static Path copyJarWithoutLibrary() throws IOException {
    Path copy = Files.copy(JAR, DIRECTORY.resolve("no-library.jar"));
    try (FileSystem jar = FileSystems.newFileSystem(copy, (ClassLoader) null)) {
      String arch = System.getProperty("os.arch").replace("amd64", "x86_64");
      Files.delete(
          jar.getPath("com/hadoop/compression/native/linux-" + arch, "libgplcompression.so"));
    }
    return copy;
  }
}
