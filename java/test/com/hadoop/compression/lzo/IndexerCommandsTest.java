package com.hadoop.compression.lzo;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import com.hadoop.compression.testing.ChildJvm;
import com.hadoop.compression.testing.Golden;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The indexers as users run them, through Hadoop's RunJar. */
class IndexerCommandsTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(classes = {LzoIndexer.class, DistributedLzoIndexer.class})
  void takesGenericOptionsAndGlobs(Class<?> indexer) throws Exception {
    byte[] file = Golden.read("lzop-cli/logs.level3.lzo");
    // Without its end marker, the file is indexed only if the option takes effect.
    Files.write(directory.resolve("logs.lzo"), Arrays.copyOf(file, file.length - 4));
    new ChildJvm(directory)
        .runHadoopJar(indexer, "-D", "io.compression.codec.lzo.salvage=true", "l*.lzo")
        .assertExitStatus(0);
    assertArrayEquals(
        Golden.read("lzop-cli/logs.level3.lzo.index"),
        Files.readAllBytes(directory.resolve("logs.lzo.index")));
  }

  @Test
  void printsItsUsageWithoutArguments() throws Exception {
    new ChildJvm(directory)
        .runHadoopJar(LzoIndexer.class)
        .assertExitStatus(1)
        .assertPrints("LzoIndexer [generic options] <file.lzo");
  }

  @ParameterizedTest
  @ValueSource(classes = {LzoIndexer.class, DistributedLzoIndexer.class})
  void failsOnMissingFileAndNamesIt(Class<?> indexer) throws Exception {
    new ChildJvm(directory)
        .runHadoopJar(indexer, "missing.lzo")
        .assertExitStatus(1)
        .assertPrints("missing.lzo");
  }
}
