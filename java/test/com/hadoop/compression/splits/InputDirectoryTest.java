package com.hadoop.compression.splits;

import static com.hadoop.compression.testing.Samples.utf8;
import static com.hadoop.compression.testing.Streams.assertFails;
import static java.util.Arrays.asList;
import static java.util.Collections.emptyList;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.hadoop.compression.lzo.LzoInputFormatCommon;
import com.hadoop.compression.testing.Format;
import com.hadoop.compression.testing.Streams;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.ReflectionUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Which files of a directory yield rows. No codec is listed in the configuration. */
class InputDirectoryTest {
  private static final byte[] LZOP = LargeFile.compress(utf8("a\nb\n"));
  private static final String[] INDEXES = {"x.lzo.index", "x.lzo.index.tmp"};
  private static final String[] TEMPORARY_FILES = {
    "z.lzo._COPYING_", "z.lzo.tmp", "z.gz.tmp", "z.txt._COPYING_"
  };

  private final JobConf conf =
      new JobConf(Format.createConf(LzoInputFormatCommon.IGNORE_NONLZO_KEY, "false"));
  @TempDir Path directory;

  @BeforeEach
  void writeFiles() throws IOException {
    Files.write(directory.resolve("x.lzo"), LZOP);
    writeAll(INDEXES, TestFileBuilder.buildIndex(TestFileBuilder.HEADER_LENGTH));
    Files.write(directory.resolve("y.txt"), utf8("c\n"));
    byte[] deflated =
        Streams.compress(ReflectionUtils.newInstance(DefaultCodec.class, conf), utf8("d\n"), 9);
    Files.write(directory.resolve("y2.deflate"), deflated);
  }

  @ParameterizedTest
  @EnumSource
  void onlyIndexesYieldNoRows(Input input) throws Exception {
    assertEquals(asList("a", "b", "c", "d"), input.readPlannedSplits(conf, directory, 5));
  }

  @ParameterizedTest
  @EnumSource(names = {"LZO_NEW_API", "LZO_OLD_API"})
  void skipsOnlyTemporaryFiles(Input input) throws Exception {
    writeAll(TEMPORARY_FILES, LZOP);
    Files.write(directory.resolve("z.tmp"), utf8("e\n"));
    assertEquals(asList("a", "b", "c", "d", "e"), input.readPlannedSplits(conf, directory, 99));
  }

  @ParameterizedTest
  @EnumSource(names = {"LZO_NEW_API", "LZO_OLD_API"})
  void subdirectoryIsErrorUnlessConfigured(Input input) throws Exception {
    Files.write(Files.createDirectory(directory.resolve("z")).resolve("z.txt"), utf8("e\n"));
    assertFails(() -> input.planSplits(conf, directory, 99), "/z is a directory");
    conf.setBoolean("mapreduce.input.fileinputformat.input.dir.nonrecursive.ignore.subdirs", true);
    assertEquals(asList("a", "b", "c", "d"), input.readPlannedSplits(conf, directory, 99));
    conf.setBoolean("mapreduce.input.fileinputformat.input.dir.recursive", true);
    assertEquals(asList("a", "b", "c", "d", "e"), input.readPlannedSplits(conf, directory, 99));
  }

  /** Hive's combining format lists the directory itself and passes every file. */
  @ParameterizedTest
  @EnumSource(names = {"LZO_NEW_API", "LZO_OLD_API"})
  void splitOfIndexOrUnfinishedFileReturnsNoRows(Input input) throws Exception {
    writeAll(TEMPORARY_FILES, LZOP);
    for (String name :
        Stream.of(INDEXES, TEMPORARY_FILES).flatMap(Stream::of).toArray(String[]::new)) {
      assertEquals(emptyList(), input.readEvenSplits(conf, directory.resolve(name), 99), name);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"LZO_NEW_API", "LZO_OLD_API"})
  void lzoFilesAreIdentifiedByExtensionOrMagicNumber(Input input) throws Exception {
    String key = LzoInputFormatCommon.IGNORE_NONLZO_KEY;
    writeAll(new String[] {"000000_0", "x.LZO", "x.lzo.txt", "x.lzo_deflate", "x.lzop"}, LZOP);
    String[] otherFiles = {"x.lzo.bak", "x.snappy", "y.lzo.txt"};
    Files.write(directory.resolve(otherFiles[0]), LZOP);
    Files.write(directory.resolve(otherFiles[1]), Format.SNAPPY.compress(utf8("e\n"), 1000));
    Files.write(directory.resolve(otherFiles[2]), utf8("f\n"));
    int lzoRowCount = 6 * 2;
    assertEquals(lzoRowCount + 6, input.readPlannedSplits(conf, directory, 99).size());
    conf.setBoolean(key, true);
    assertEquals(lzoRowCount, input.readPlannedSplits(conf, directory, 99).size());

    conf.unset(key);
    Files.delete(directory.resolve("y.txt"));
    Files.delete(directory.resolve("y2.deflate"));
    for (String name : otherFiles) {
      assertFails(() -> input.planSplits(conf, directory, 99), key);
      Files.delete(directory.resolve(name));
    }
    assertEquals(lzoRowCount, input.readPlannedSplits(conf, directory, 99).size());
  }

  @ParameterizedTest
  @EnumSource(names = {"LZO_NEW_API", "LZO_OLD_API"})
  void mixedListingRequiresExplicitSetting(Input input) throws Exception {
    String key = LzoInputFormatCommon.IGNORE_NONLZO_KEY;
    Files.delete(directory.resolve("y2.deflate"));
    conf.set(key, "yes");
    assertFails(() -> input.planSplits(conf, directory, 99), "y.txt");
    conf.unset(key);
    assertFails(
        () -> input.planSplits(conf, directory, 99), "y.txt", key + "=true", key + "=false");

    Files.write(directory.resolve("y.txt"), new byte[0]);
    writeAll(TEMPORARY_FILES, LZOP);
    writeAll(new String[] {"_SUCCESS"}, utf8("{}"));
    assertEquals(asList("a", "b"), input.readPlannedSplits(conf, directory, 99));

    Files.write(directory.resolve("y.txt"), utf8("c\n"));
    Files.move(directory.resolve("x.lzo"), directory.resolve("000000_0"));
    assertFails(() -> input.planSplits(conf, directory, 99), "000000_0", "y.txt");
    Files.delete(directory.resolve("000000_0"));
    assertEquals(asList("c"), input.readPlannedSplits(conf, directory, 99));
  }

  private void writeAll(String[] names, byte[] bytes) throws IOException {
    for (String name : names) {
      Files.write(directory.resolve(name), bytes);
    }
  }
}
