package integration;

import static integration.Table.assertSameRows;
import static java.util.stream.Collectors.toList;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.hadoop.compression.lzo.LzopCodec;
import com.hadoop.mapreduce.LzoTextInputFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Spark SQL's file sources, and the RDD interface, on two local threads. */
class SparkTest {
  private static final String SCHEMA = "id INT, customer STRING, note STRING";
  private static SparkSession spark;

  @TempDir Path directory;

  @BeforeAll
  static void startSpark() {
    spark =
        SparkSession.builder()
            .master("local[2]")
            .config("spark.ui.enabled", false)
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.sql.files.maxPartitionBytes", Table.SPLIT_BYTES)
            .config("spark.sql.shuffle.partitions", 2)
            .getOrCreate();
  }

  @AfterAll
  static void stopSpark() {
    spark.stop();
  }

  @AfterEach
  void unsetCodecs() {
    spark.sparkContext().hadoopConfiguration().unset("io.compression.codecs");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json"})
  void writesAndReadsLzoWithNoSetting(String format) throws IOException {
    Path output = directory.resolve("output");
    loadTable()
        .write()
        .option("compression", LzopCodec.class.getName())
        .format(format)
        .save(output.toString());

    assertEquals(Table.ROWS.size(), Output.readRows(output, ".lzo").size());
    assertSameRows(
        Table.ROWS,
        collectRows(spark.read().schema(SCHEMA).format(format).load(output.toString())));
  }

  @Test
  void textSourceSkipsTheIndexAndLzopReadsTheOutput() throws IOException {
    Path output = directory.resolve("output");
    spark
        .read()
        .text(Input.INDEXED_LZO.create(directory).toString())
        .write()
        .option("compression", LzopCodec.class.getName())
        .text(output.toString());

    assertSameRows(Table.ROWS, Output.readRows(output, ".lzo"));
  }

  static Stream<Arguments> getInputsAndLineEnds() {
    return Stream.of(Input.values())
        .flatMap(input -> Stream.of("\n", "\r\n", "\r").map(end -> arguments(input, end)));
  }

  @ParameterizedTest
  @MethodSource("getInputsAndLineEnds")
  void textSplits(Input input, String lineEnd) throws IOException {
    Path files = input.create(directory, Table.toBytes(Table.ROWS, lineEnd));

    assertReadBySeveralTasks(createSplittingReader().text(files.toString()));
  }

  @ParameterizedTest
  @CsvSource({"LZO, ;", "INDEXED_LZO, <end>", "SNAPPY, <end>"})
  void textSplitsAtCustomSeparator(Input input, String separator) throws IOException {
    Path files = input.create(directory, Table.toBytes(Table.ROWS, separator));

    assertReadBySeveralTasks(
        createSplittingReader().option("lineSep", separator).text(files.toString()));
  }

  @ParameterizedTest
  @EnumSource(names = {"LZO", "SNAPPY"})
  void separatorThatOverlapsItselfReturnsEachRowOnce(Input input) throws IOException {
    List<String> rows = Table.ROWS.stream().map(row -> "|" + row).collect(toList());
    Path files = input.create(directory, Table.toBytes(rows, "||"));

    assertSameRows(
        rows, collectRows(createSplittingReader().option("lineSep", "||").text(files.toString())));
  }

  @ParameterizedTest
  @EnumSource
  void csvWithHeaderSplits(Input input) throws IOException {
    List<String> lines = new ArrayList<>(Table.ROWS);
    lines.add(0, "\ufeffid\tcustomer\tnote");
    Path files = input.create(directory, Table.toBytes(lines, "\r\n"));
    Dataset<Row> table =
        createSplittingReader().option("header", true).option("sep", "\t").csv(files.toString());

    assertReadBySeveralTasks(table.select("id", "customer", "note"));
  }

  @ParameterizedTest
  @EnumSource
  void jsonSplits(Input input) throws IOException {
    Path files = input.create(directory, Table.toBytes(loadTable().toJSON().collectAsList(), "\n"));

    assertReadBySeveralTasks(
        createSplittingReader().json(files.toString()).select("id", "customer", "note"));
  }

  @ParameterizedTest
  @EnumSource(names = {"LZO", "INDEXED_LZO"})
  void rddSplitsThroughLzoInputFormat(Input input) throws IOException {
    JavaRDD<String> lines =
        JavaSparkContext.fromSparkContext(spark.sparkContext())
            .newAPIHadoopFile(
                input.create(directory).toString(),
                LzoTextInputFormat.class,
                LongWritable.class,
                Text.class,
                new Configuration())
            .map(offsetAndLine -> offsetAndLine._2().toString());

    assertReadBySeveralTasks(spark.createDataset(lines.rdd(), Encoders.STRING()).toDF());
  }

  @ParameterizedTest
  @EnumSource(names = {"LZO", "SNAPPY"})
  void truncatedFileFailsTheQuery(Input input) throws IOException {
    Dataset<Row> lines = createSplittingReader().text(input.createTruncated(directory).toString());

    assertThrows(SparkException.class, lines::count);
  }

  @Test
  void parquetWithLzoReadsBack() throws IOException {
    assertSameRows(Table.ROWS, collectRows(spark.read().parquet(writeParquet("lzo").toString())));
  }

  @Test
  void parquetWithSnappyUsesHadoopLzoRsLibraryAndStockReadsIt() throws IOException {
    SnappyJava.assertUsesHadoopLzoRsLibrary();
    Path output = writeParquet("snappy");

    assertSameRows(Table.ROWS, collectRows(spark.read().parquet(output.toString())));
    assertSameRows(Table.ROWS, Subprocesses.runOnStockJvm(StockParquetReader.class, output));
  }

  private Path writeParquet(String codec) throws IOException {
    Path output = directory.resolve("output");
    loadTable().write().option("compression", codec).parquet(output.toString());
    assertFalse(Output.listParts(output, "." + codec + ".parquet").isEmpty());
    return output;
  }

  private Dataset<Row> loadTable() throws IOException {
    Path uncompressed = Files.write(directory.resolve("table.tsv"), Table.toBytes());
    return spark.read().schema(SCHEMA).option("sep", "\t").csv(uncompressed.toString());
  }

  private static DataFrameReader createSplittingReader() {
    spark
        .sparkContext()
        .hadoopConfiguration()
        .set("io.compression.codecs", Input.SPLITTABLE_CODECS);
    return spark.read();
  }

  private static void assertReadBySeveralTasks(Dataset<Row> table) {
    List<List<String>> tasks = table.javaRDD().map(row -> row.mkString("\t")).glom().collect();
    assertSameRows(Table.ROWS, tasks.stream().flatMap(List::stream).collect(toList()));
    assertTrue(
        tasks.stream().filter(task -> !task.isEmpty()).count() > 1, "one task read every row");
  }

  private static List<String> collectRows(Dataset<Row> table) {
    return table.collectAsList().stream().map(row -> row.mkString("\t")).collect(toList());
  }
}
