package com.hadoop.compression.splits;

import static com.hadoop.compression.splits.LargeFile.LZOP;
import static com.hadoop.compression.splits.LargeFile.OFFSETS;
import static com.hadoop.compression.testing.Samples.concat;
import static com.hadoop.compression.testing.Streams.assertFails;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hadoop.compression.internal.stream.Salvage;
import com.hadoop.compression.lzo.DistributedLzoIndexer;
import com.hadoop.compression.lzo.LzoIndex;
import com.hadoop.compression.lzo.LzoIndexer;
import com.hadoop.compression.testing.ChildJvm;
import com.hadoop.compression.testing.Golden;
import com.hadoop.compression.testing.Samples;
import com.hadoop.mapreduce.LzoSplitRecordReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.util.ToolRunner;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class IndexersTest {
  private static final byte[] INDEX = TestFileBuilder.buildIndex(OFFSETS);

  private final JobConf conf =
      Input.createConf(
          "mapreduce.client.completion.pollinterval",
          "20",
          "mapreduce.client.progressmonitor.pollinterval",
          "20");
  @TempDir Path directory;

  enum Indexer {
    LOCAL,
    DISTRIBUTED
  }

  @BeforeEach
  void setJobDirectories(@TempDir Path scratch) {
    conf.set("hadoop.tmp.dir", scratch.toString());
    conf.set("mapreduce.jobtracker.staging.root.dir", scratch.toString());
  }

  static Stream<Golden> listGoldenIndexes() {
    return Golden.list("index");
  }

  @ParameterizedTest
  @MethodSource("listGoldenIndexes")
  void goldenIndexIsAcceptedAndSplitsItsFile(Golden golden) throws Exception {
    Path file = golden.getPath().resolveSibling(getDataFileName(golden));
    LzoIndex index = LzoIndex.readIndex(FileSystem.getLocal(conf), Input.toHadoopPath(file));
    long[] offsets =
        IntStream.range(0, index.getNumberOfBlocks()).mapToLong(index::getPosition).toArray();
    assertArrayEquals(golden.readBytes(), TestFileBuilder.buildIndex(offsets));

    conf.setBoolean(Input.SEARCH_KEY, false);
    List<FileSplit> splits = Input.LZO_OLD_API.planSplits(conf, file, 1 + Files.size(file) / 8);
    assertEquals(offsets.length > 1, splits.size() > 1);
    assertIterableEquals(
        Input.readUncompressedRows(conf, directory, golden.readUncompressed()),
        Input.LZO_OLD_API.readRows(conf, splits));
  }

  @ParameterizedTest
  @EnumSource
  void writesGoldenIndexes(Indexer indexer) throws Exception {
    List<Golden> goldens = listGoldenIndexes().collect(Collectors.toList());
    for (Golden golden : goldens) {
      write(
          getDataFileName(golden),
          Files.readAllBytes(golden.getPath().resolveSibling(getDataFileName(golden))));
    }
    assertTrue(runIndexer(indexer));
    for (Golden golden : goldens) {
      assertArrayEquals(golden.readBytes(), readIndex(getDataFileName(golden)), golden.name);
    }
  }

  @ParameterizedTest
  @EnumSource
  void continuesAfterCorruptFilesThenFails(Indexer indexer) throws Exception {
    write("truncated in a block.lzo", Arrays.copyOf(LZOP, LZOP.length / 2));
    write("truncated between blocks.lzo", Arrays.copyOf(LZOP, (int) OFFSETS[3]));
    write("truncated in the second member.lzo", concat(LZOP, Arrays.copyOf(LZOP, 100)));
    write("text.lzo", Samples.generateLines(10));
    write("valid.lzo", LZOP);
    assertFalse(runIndexer(indexer));
    assertArrayEquals(INDEX, readIndex("valid.lzo"));
    try (Stream<Path> files = Files.list(directory)) {
      assertEquals(
          1, files.filter(file -> file.getFileName().toString().matches("[^.].*index.*")).count());
    }
  }

  @ParameterizedTest
  @EnumSource
  void replacesInvalidIndexesAndKeepsValidOnes(Indexer indexer) throws Exception {
    byte[][] invalidIndexes = {new byte[0], new byte[16], Arrays.copyOf(INDEX, 16)};
    for (int i = 0; i < invalidIndexes.length; i++) {
      write(i + ".lzo", LZOP);
      write(i + ".lzo.index", invalidIndexes[i]);
      write(i + ".lzo.index.tmp", invalidIndexes[i]);
    }
    write("valid.lzo", concat(LZOP, LZOP));
    Path validIndex =
        Files.setLastModifiedTime(write("valid.lzo.index", INDEX), FileTime.fromMillis(0));
    assertTrue(runIndexer(indexer));
    for (int i = 0; i < invalidIndexes.length; i++) {
      assertArrayEquals(INDEX, readIndex(i + ".lzo"));
      assertFalse(Files.exists(directory.resolve(i + ".lzo.index.tmp")));
    }
    assertEquals(0, Files.getLastModifiedTime(validIndex).toMillis());
  }

  @ParameterizedTest
  @EnumSource
  void keepsIndexThatShowsFileIsTruncated(Indexer indexer) throws Exception {
    write(
        "x.lzo",
        concat(
            TestFileBuilder.buildHeader(TestFileBuilder.NO_FLAGS),
            TestFileBuilder.buildBlocks(new byte[4], TestFileBuilder.NO_FLAGS, () -> 4, true)));
    write("x.lzo.index", TestFileBuilder.buildIndex(38, 50));
    assertFalse(runIndexer(indexer));
    assertArrayEquals(TestFileBuilder.buildIndex(38, 50), readIndex("x.lzo"));
  }

  @ParameterizedTest
  @EnumSource
  void keepsOldIndexIfNewOneCannotBeCompleted(Indexer indexer) throws Exception {
    byte[] oldIndex = Arrays.copyOf(INDEX, 16);
    write("x.lzo", Arrays.copyOf(LZOP, LZOP.length - 100));
    write("x.lzo.index", oldIndex);
    assertFalse(runIndexer(indexer));
    assertArrayEquals(oldIndex, readIndex("x.lzo"));
    assertFalse(Files.exists(directory.resolve("x.lzo.index.tmp")));
  }

  @ParameterizedTest
  @EnumSource
  void writesEmptyIndexForFilesWithoutBlocks(Indexer indexer) throws Exception {
    write("flume.lzo", new byte[0]);
    write("go.lzo", new byte[4]);
    write("header.lzo", LargeFile.compress(new byte[0]));
    write("header.lzo.index", new byte[16]);
    for (int run = 0; run < 2; run++) {
      assertTrue(runIndexer(indexer));
    }
    for (String name : new String[] {"flume.lzo", "go.lzo", "header.lzo"}) {
      assertArrayEquals(new byte[0], readIndex(name), name);
    }
    assertEquals(0, Input.LZO_NEW_API.readPlannedSplits(conf, directory, 99).size());
  }

  @ParameterizedTest
  @EnumSource
  void salvageIndexesCompleteBlocksOfTruncatedFilesOnly(Indexer indexer) throws Exception {
    conf.setBoolean(Salvage.KEY, true);
    String[] names = {"between blocks.lzo", "in a header.lzo", "in a block.lzo"};
    int[] extraLengths = {0, 5, 100};
    for (int i = 0; i < names.length; i++) {
      write(names[i], Arrays.copyOf(LZOP, (int) OFFSETS[3] + extraLengths[i]));
    }
    write("in a block.lzo.index", INDEX);
    assertTrue(runIndexer(indexer));
    for (String name : names) {
      assertArrayEquals(Arrays.copyOf(INDEX, 3 * Long.BYTES), readIndex(name), name);
    }

    write("no block.lzo", Arrays.copyOf(LZOP, 100));
    write("corrupt.lzo", Samples.flipBit(LZOP, (int) OFFSETS[3], 6));
    assertFalse(runIndexer(indexer));
    assertFalse(Files.exists(directory.resolve("no block.lzo.index")));
    assertFalse(Files.exists(directory.resolve("corrupt.lzo.index")));
  }

  @ParameterizedTest
  @EnumSource
  void expandsGlobUnlessPathExists(Indexer indexer) throws Exception {
    String[] matching = {"day1/a.lzo", "day2/a/b.lzo", "[x].lzo"};
    String[] others = {"day1/b.lzo", "_temporary/a.lzo", "x.lzo"};
    for (String name : Stream.of(matching, others).flatMap(Stream::of).toArray(String[]::new)) {
      write(name, LZOP);
    }
    assertTrue(runIndexer(indexer, directory + "/*/a*"));
    assertTrue(runIndexer(indexer, directory + "/[x].lzo"));
    for (String name : matching) {
      assertArrayEquals(INDEX, readIndex(name), name);
    }
    for (String name : others) {
      assertFalse(Files.exists(directory.resolve(name + ".index")), name);
    }
  }

  @ParameterizedTest
  @EnumSource
  void indexesFirstMemberOfEveryLzoFileInTree(Indexer indexer) throws Exception {
    String[] names = {"a/b/deep.lzo", "odd [1], {a,b}*%20.lzo", "_hidden.lzo"};
    for (String name : names) {
      write(name, concat(LZOP, LZOP));
    }
    write("notes.txt", Samples.generateLines(1));
    write("_temporary/unfinished.lzo", Arrays.copyOf(LZOP, 100));
    assertTrue(runIndexer(indexer));
    for (String name : names) {
      assertArrayEquals(INDEX, readIndex(name), name);
    }
  }

  @ParameterizedTest
  @EnumSource
  void indexesMoreBlocksThanOneBatch(Indexer indexer) throws Exception {
    int blocks = 2 << 16;
    write(
        "x.lzo",
        concat(
            TestFileBuilder.buildHeader(TestFileBuilder.NO_FLAGS),
            TestFileBuilder.buildBlocks(
                new byte[blocks], TestFileBuilder.NO_FLAGS, () -> 1, true)));
    assertTrue(runIndexer(indexer));
    assertArrayEquals(
        TestFileBuilder.buildIndex(
            IntStream.range(0, blocks).mapToLong(i -> 38 + 9L * i).toArray()),
        readIndex("x.lzo"));
  }

  @Test
  void splitReaderInUsersOwnJobThrowsOnTruncatedFile() throws Exception {
    Path file = write("x.lzo", Arrays.copyOf(LZOP, 100));
    FileSplit split = new FileSplit(Input.toHadoopPath(file), 0, 100, null);
    assertFails(
        () -> new LzoSplitRecordReader().initialize(split, Input.createContext(conf)),
        "x.lzo",
        "truncated");
  }

  @Test
  void commandsExitWithOneForMissingPathButIndexRest() throws Exception {
    write("x.lzo", LZOP);
    ChildJvm jvm = new ChildJvm(directory);
    jvm.runHadoopJar(LzoIndexer.class, "missing.lzo", "x.lzo")
        .assertExitStatus(1)
        .assertPrints("Cannot index missing.lzo");
    assertArrayEquals(INDEX, readIndex("x.lzo"));
    assertEquals(
        1,
        ToolRunner.run(conf, new DistributedLzoIndexer(), new String[] {directory + "/missing*"}));
    assertEquals(-1, ToolRunner.run(conf, new DistributedLzoIndexer(), new String[0]));
  }

  private boolean runIndexer(Indexer indexer) throws Exception {
    return runIndexer(indexer, directory.toString());
  }

  private boolean runIndexer(Indexer indexer, String path) throws Exception {
    if (indexer == Indexer.DISTRIBUTED) {
      return ToolRunner.run(conf, new DistributedLzoIndexer(), new String[] {path}) == 0;
    }
    try {
      new LzoIndexer(conf).index(new org.apache.hadoop.fs.Path(path));
      return true;
    } catch (IOException e) {
      assertTrue(e.getMessage().matches("Cannot index .*\\.lzo: .*"), e::getMessage);
      return false;
    }
  }

  private static String getDataFileName(Golden index) {
    return index.getPath().getFileName().toString().replace(".index", "");
  }

  private Path write(String name, byte[] bytes) throws IOException {
    Files.createDirectories(directory.resolve(name).getParent());
    return Files.write(directory.resolve(name), bytes);
  }

  private byte[] readIndex(String name) throws IOException {
    return Files.readAllBytes(directory.resolve(name + ".index"));
  }
}
