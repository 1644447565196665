package integration;

import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.example.GroupReadSupport;

/** Prints the table from Snappy Parquet files, without hadoop-lzo-rs. */
final class StockParquetReader {
  private StockParquetReader() {}

  public static void main(String[] arguments) throws IOException {
    SnappyJava.assertUsesBundledLibrary();
    List<String> rows = new ArrayList<>();
    for (Path part : Output.listParts(Paths.get(arguments[0]), ".parquet")) {
      try (ParquetReader<Group> reader =
          ParquetReader.builder(new GroupReadSupport(), Jobs.toHadoopPath(part)).build()) {
        for (Group row = reader.read(); row != null; row = reader.read()) {
          rows.add(
              row.getInteger("id", 0)
                  + "\t"
                  + row.getString("customer", 0)
                  + "\t"
                  + row.getString("note", 0));
        }
      }
    }
    System.out.write(Table.toBytes(rows, "\n"));
    System.out.flush();
  }
}
