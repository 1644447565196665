package com.hadoop.compression.splits;

import static com.hadoop.compression.splits.LargeFile.LZOP;
import static com.hadoop.compression.splits.LargeFile.OFFSETS;
import static com.hadoop.compression.splits.LargeFile.ROWS;
import static com.hadoop.compression.splits.LargeFile.SPLIT_LENGTH;
import static com.hadoop.compression.testing.Streams.assertFails;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import com.hadoop.compression.lzo.LzoIndexer;
import com.hadoop.compression.testing.Streams;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Behaviour that Hadoop's FileSystem contract allows and the checksummed local file system never
 * shows.
 */
class FileSystemsTest {
  @TempDir java.nio.file.Path directory;

  /** Behaves like S3 for a missing object, if the user lacks list permission. */
  static class ForbidsIndexes extends RawLocalFileSystem {
    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
      if (path.getName().endsWith(".index")) {
        throw new AccessDeniedException(path.toString());
      }
      return super.getFileStatus(path);
    }
  }

  static class CannotRename extends RawLocalFileSystem {
    @Override
    public boolean rename(Path from, Path to) {
      return false;
    }
  }

  static class CannotWrite extends RawLocalFileSystem {
    @Override
    public FSDataOutputStream create(Path path, boolean overwrite) throws IOException {
      super.create(path, overwrite).close();
      return new FSDataOutputStream(
          Streams.createFailingStream(new IOException("could not write")), null);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"LZO_NEW_API", "LZO_OLD_API"})
  void indexThatCannotBeLookedUpIsIgnored(Input input) throws Exception {
    java.nio.file.Path file = Files.write(directory.resolve("x.lzo"), LZOP);
    JobConf conf = createConf(ForbidsIndexes.class);
    assertEquals(5, input.planSplits(conf, file, SPLIT_LENGTH).size());
    assertIterableEquals(ROWS, input.readPlannedSplits(conf, file, SPLIT_LENGTH));
  }

  @ParameterizedTest
  @ValueSource(classes = {CannotRename.class, CannotWrite.class})
  void indexerReportsFailureAndLeavesNothing(Class<?> fileSystem) throws Exception {
    Path file = Input.toHadoopPath(Files.write(directory.resolve("x.lzo"), LZOP));
    assertFails(() -> new LzoIndexer(createConf(fileSystem)).index(file), "x.lzo", "could not");
    assertArrayEquals(new String[] {"x.lzo"}, directory.toFile().list());
  }

  @Test
  void nameMayContainColons() throws Exception {
    java.nio.file.Path file = Files.write(directory.resolve("12:00.lzo"), LZOP);
    JobConf conf = createConf(RawLocalFileSystem.class);
    new LzoIndexer(conf).index(Input.toHadoopPath(file));
    assertArrayEquals(
        TestFileBuilder.buildIndex(OFFSETS),
        Files.readAllBytes(directory.resolve("12:00.lzo.index")));
    assertIterableEquals(ROWS, Input.LZO_NEW_API.readEvenSplits(conf, file, SPLIT_LENGTH));
  }

  private static JobConf createConf(Class<?> fileSystem) {
    return Input.createConf("fs.file.impl", fileSystem.getName());
  }
}
