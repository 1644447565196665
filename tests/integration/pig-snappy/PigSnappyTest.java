package integration;

import static integration.Table.assertSameRows;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Pig with Hadoop's own SnappyCodec on our libsnappyjava.so. */
class PigSnappyTest {
  @Test
  void compressesMapOutputAndResult(@TempDir Path directory) throws IOException {
    Path output = directory.resolve("output");
    Pig.run(
        Input.SNAPPY.create(directory),
        output,
        "set mapred.compress.map.output true;",
        "set mapred.map.output.compression.codec org.apache.hadoop.io.compress.SnappyCodec;",
        "set output.compression.enabled true;",
        "set output.compression.codec org.apache.hadoop.io.compress.SnappyCodec;",
        Pig.LOAD,
        "unique = DISTINCT rows;",
        "STORE unique INTO '$output';");

    Libraries.assertLoadedFromLibraryPath("libsnappyjava.so");
    SnappyJava.assertUsesHadoopLzoRsLibrary();
    assertSameRows(Table.ROWS, Subprocesses.runOnStockJvm(StockSnappyReader.class, output));
  }
}
