package integration;

import static integration.Table.assertSameRows;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Pig's own loader and storer. */
class PigTest {
  @TempDir Path directory;

  @Test
  void loadsAndStoresLzoWithLibraryFromLibraryPath() throws IOException {
    Path output = directory.resolve("output");
    Pig.run(
        Input.INDEXED_LZO.create(directory),
        output,
        "set output.compression.enabled true;",
        "set output.compression.codec com.hadoop.compression.lzo.LzopCodec;",
        Pig.LOAD,
        "STORE rows INTO '$output';");

    assertSameRows(Table.ROWS, Output.readRows(output, ".lzo"));
    Libraries.assertLoadedFromLibraryPath("libgplcompression.so");
  }

  @ParameterizedTest
  @EnumSource
  void splittableCodecsSplit(Input input) throws IOException {
    Path output = directory.resolve("output");
    Pig.run(
        input.create(directory),
        output,
        "set io.compression.codecs '" + Input.SPLITTABLE_CODECS + "';",
        Pig.LOAD,
        "STORE rows INTO '$output';");

    Output.assertCopiedBySeveralTasks(output, "");
  }

  @ParameterizedTest
  @ValueSource(strings = {"tfile", "seqfile"})
  void compressesMapOutputAndTemporaryFiles(String storage) throws IOException {
    Path output = directory.resolve("output");
    // Grouping and then sorting takes several jobs, with every row in a file between them.
    Pig.run(
        Input.LZO.create(directory),
        output,
        "set mapred.compress.map.output true;",
        "set mapred.map.output.compression.codec com.hadoop.compression.lzo.LzoCodec;",
        "set pig.tmpfilecompression true;",
        "set pig.tmpfilecompression.codec lzo;",
        "set pig.tmpfilecompression.storage " + storage + ";",
        Pig.LOAD,
        "grouped = GROUP rows BY customer;",
        "flat = FOREACH grouped GENERATE FLATTEN(rows);",
        "sorted = ORDER flat BY id;",
        "STORE sorted INTO '$output';");

    assertSameRows(Table.ROWS, Output.readRows(output, ""));
  }
}
