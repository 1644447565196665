package integration;

import static integration.Table.assertSameRows;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.hadoop.compression.lzo.LzoCodec;
import com.hadoop.compression.lzo.LzopCodec;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** SQL over JDBC, with HiveServer2, the metastore and the tasks all in this JVM. */
class HiveTest {
  private static final String COLUMNS =
      "(id INT, customer STRING, note STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t'";
  private static final String LZO_FORMAT =
      "INPUTFORMAT \"com.hadoop.mapred.DeprecatedLzoTextInputFormat\""
          + " OUTPUTFORMAT \"org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat\"";
  private static final String DO_NOT_COMBINE =
      "SET hive.input.format=org.apache.hadoop.hive.ql.io.HiveInputFormat";

  @TempDir Path directory;
  private Connection session;

  @BeforeEach
  void startSession() throws Exception {
    session = DriverManager.getConnection("jdbc:hive2://");
    executeSql("SET mapreduce.input.fileinputformat.split.maxsize=" + Table.SPLIT_BYTES);
    executeSql("DROP TABLE IF EXISTS source");
    executeSql("DROP TABLE IF EXISTS copy");
  }

  @AfterEach
  void closeSession() throws SQLException {
    session.close();
  }

  @Test
  void loadsIndexedFileThenSelectsAndInserts() throws Exception {
    executeSql("CREATE TABLE source " + COLUMNS + " STORED AS " + LZO_FORMAT);
    loadFileAndIndex(Table.ROWS);
    assertSameRows(Table.ROWS, executeSql("SELECT * FROM source"));

    executeSql("SET mapred.compress.map.output=true");
    executeSql("SET mapred.map.output.compression.codec=" + LzoCodec.class.getName());
    assertSameRows(
        Table.countRowsByCustomer(),
        executeSql("SELECT customer, count(*) FROM source GROUP BY customer"));

    executeSql("SET hive.exec.compress.output=true");
    executeSql("SET mapred.output.compression.codec=" + LzopCodec.class.getName());
    assertSameRows(Table.ROWS, Output.readRows(copySource(LZO_FORMAT), ".lzo"));
    assertSameRows(Table.ROWS, executeSql("SELECT * FROM copy"));
  }

  @Test
  void indexThatHiveRenamedReturnsNoRows() throws Exception {
    executeSql("CREATE TABLE source " + COLUMNS + " STORED AS " + LZO_FORMAT);
    // The second pair becomes t_copy_1.lzo and t.lzo_copy_1.index.
    loadFileAndIndex(Table.ROWS.subList(0, 100));
    loadFileAndIndex(Table.ROWS.subList(100, Table.ROWS.size()));

    assertSameRows(Table.ROWS, executeSql("SELECT * FROM source"));
    assertSameRows(Table.ROWS, Output.readRows(copySource("TEXTFILE"), ""));
  }

  @ParameterizedTest
  @EnumSource(names = {"LZO", "INDEXED_LZO"})
  void lzoTableSplitsUnderHiveInputFormat(Input input) throws Exception {
    executeSql(DO_NOT_COMBINE);
    createSource(input.create(directory), LZO_FORMAT);

    Output.assertCopiedBySeveralTasks(copySource("TEXTFILE"), "");
  }

  @ParameterizedTest
  @EnumSource(names = {"LZO", "INDEXED_LZO"})
  void lzoTableSplitsUnderTheCombiningFormat(Input input) throws Exception {
    executeSql("SET io.compression.codecs=" + Input.SPLITTABLE_CODECS);
    createSource(input.create(directory), LZO_FORMAT);

    Output.assertCopiedBySeveralTasks(copySource("TEXTFILE"), "");
  }

  @ParameterizedTest
  @EnumSource
  void textTableSplitsUnderTheCombiningFormat(Input input) throws Exception {
    executeSql("SET io.compression.codecs=" + Input.SPLITTABLE_CODECS);
    createSource(input.create(directory), "TEXTFILE");

    Output.assertCopiedBySeveralTasks(copySource("TEXTFILE"), "");
    assertSameRows(Table.ROWS, executeSql("SELECT * FROM source"));
  }

  static Stream<Arguments> getTablesAndCodecs() {
    return Stream.of(
        arguments(Input.LZO, LZO_FORMAT, LzopCodec.class.getName()),
        arguments(Input.INDEXED_LZO, LZO_FORMAT, Input.SPLITTABLE_CODECS),
        arguments(Input.INDEXED_LZO, "TEXTFILE", Input.SPLITTABLE_CODECS),
        arguments(Input.SNAPPY, "TEXTFILE", Input.SPLITTABLE_CODECS));
  }

  @ParameterizedTest(name = "[{index}] {0}")
  @MethodSource("getTablesAndCodecs")
  void headerAndFooterAreSkippedOnce(Input input, String format, String codecs) throws Exception {
    executeSql("SET io.compression.codecs=" + codecs);
    List<String> lines = new ArrayList<>(Table.ROWS);
    lines.add(0, "id\tcustomer\tnote");
    lines.add("-1\tend\tof report");
    createSource(input.create(directory, Table.toBytes(lines, "\r\n")), format);

    executeSql("ALTER TABLE source SET TBLPROPERTIES ('skip.header.line.count'='1')");
    assertSameRows(lines.subList(1, lines.size()), Output.readRows(copySource("TEXTFILE"), ""));

    executeSql("ALTER TABLE source SET TBLPROPERTIES ('skip.footer.line.count'='1')");
    assertSameRows(Table.ROWS, executeSql("SELECT * FROM source"));
    // The combining format skips the footer of the first split, also in uncompressed files.
    executeSql(DO_NOT_COMBINE);
    assertSameRows(Table.ROWS, Output.readRows(copySource("TEXTFILE"), ""));
  }

  @Test
  void truncatedFileFailsTheQuery() throws Exception {
    createSource(Input.LZO.createTruncated(directory), LZO_FORMAT);

    SQLException error = assertThrows(SQLException.class, () -> executeSql("SELECT * FROM source"));
    assertTrue(error.getMessage().contains("t.lzo"), error.getMessage());
  }

  private void loadFileAndIndex(List<String> rows) throws Exception {
    Path input = Input.INDEXED_LZO.create(directory, Table.toBytes(rows, "\n"));
    executeSql("LOAD DATA LOCAL INPATH '" + input + "/t.lzo' INTO TABLE source");
    executeSql("LOAD DATA LOCAL INPATH '" + input + "/t.lzo.index' INTO TABLE source");
  }

  private void createSource(Path location, String format) throws Exception {
    createTable("source", location, format);
  }

  /** Copies the table in a job without reducers, which writes one file for each task. */
  private Path copySource(String format) throws Exception {
    Path location = directory.resolve("copy");
    createTable("copy", location, format);
    executeSql("INSERT OVERWRITE TABLE copy SELECT * FROM source");
    return location;
  }

  private void createTable(String name, Path location, String format) throws Exception {
    executeSql(
        String.format(
            "CREATE EXTERNAL TABLE IF NOT EXISTS %s %s STORED AS %s LOCATION '%s'",
            name, COLUMNS, format, location));
  }

  /** Runs a statement and returns its rows, if it has any, with tabs between the columns. */
  private List<String> executeSql(String text) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Statement statement = session.createStatement()) {
      if (statement.execute(text)) {
        ResultSet result = statement.getResultSet();
        int columnCount = result.getMetaData().getColumnCount();
        while (result.next()) {
          StringJoiner row = new StringJoiner("\t");
          for (int column = 1; column <= columnCount; column++) {
            row.add(result.getString(column));
          }
          rows.add(row.toString());
        }
      }
    }
    return rows;
  }
}
