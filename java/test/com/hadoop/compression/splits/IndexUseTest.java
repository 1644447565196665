package com.hadoop.compression.splits;

import static com.hadoop.compression.splits.LargeFile.LZOP;
import static com.hadoop.compression.splits.LargeFile.OFFSETS;
import static com.hadoop.compression.splits.LargeFile.ROWS;
import static com.hadoop.compression.splits.LargeFile.SPLIT_LENGTH;
import static com.hadoop.compression.testing.Samples.concat;
import static com.hadoop.compression.testing.Streams.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hadoop.compression.lzo.LzoIndex;
import com.hadoop.compression.testing.Samples;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** An index is used when it is valid, and never changes the rows. */
class IndexUseTest {
  private static final Input[] LZO_FORMATS = {Input.LZO_NEW_API, Input.LZO_OLD_API};

  private final JobConf conf = Input.createConf();
  private final JobConf noSearch = Input.createConf(Input.SEARCH_KEY, "false");
  private Path file;
  private Path index;

  @BeforeEach
  void writeFile(@TempDir Path directory) throws IOException {
    file = Files.write(directory.resolve("x.lzo"), LZOP);
    index = directory.resolve("x.lzo.index");
  }

  @ParameterizedTest
  @EnumSource(names = {"LZO_NEW_API", "LZO_OLD_API"})
  void splitsOfIndexedFileStartOnBlocks(Input input) throws Exception {
    Files.write(index, TestFileBuilder.buildIndex(OFFSETS));
    List<FileSplit> splits = input.planSplits(noSearch, file, SPLIT_LENGTH);
    assertEquals(5, splits.size());
    for (FileSplit split : splits.subList(1, 5)) {
      assertTrue(Arrays.binarySearch(OFFSETS, split.getStart()) > 0, split::toString);
    }
    assertIterableEquals(ROWS, input.readRows(noSearch, splits));
    assertIterableEquals(ROWS, input.readEvenSplits(noSearch, file, 33_333));
  }

  @ParameterizedTest
  @EnumSource(names = {"LZO_NEW_API", "LZO_OLD_API"})
  void unindexedFileIsSplitUnreadUnlessSearchIsOff(Input input) throws Exception {
    assertEquals(0, measureBytesRead(() -> input.planSplits(conf, file, SPLIT_LENGTH)));
    assertEquals(5, input.planSplits(conf, file, SPLIT_LENGTH).size());
    assertEquals(1, input.planSplits(noSearch, file, SPLIT_LENGTH).size());
  }

  @ParameterizedTest
  @EnumSource(names = {"LZO_NEW_API", "LZO_OLD_API"})
  void unalignedSplitsUseClassThatHadoopLzoLacks(Input input) throws Exception {
    assertTrue(input.getSplitClass(conf, file, SPLIT_LENGTH).getName().contains("MidBlockSplit"));
    LzoIndex.createIndex(FileSystem.getLocal(conf), Input.toHadoopPath(file));
    assertTrue(input.getSplitClass(conf, file, SPLIT_LENGTH).getName().startsWith("org.apache."));
  }

  @Test
  void readerWithIndexReadsLittleBeyondItsSplit() throws Exception {
    List<FileSplit> split = Input.LZO_NEW_API.planSplits(conf, file, SPLIT_LENGTH).subList(3, 4);
    long bytesWithoutIndex = measureBytesRead(() -> Input.LZO_NEW_API.readRows(conf, split));
    Files.write(index, TestFileBuilder.buildIndex(OFFSETS));
    long bytesWithIndex = measureBytesRead(() -> Input.LZO_NEW_API.readRows(conf, split));
    assertTrue(
        bytesWithIndex < 2 * SPLIT_LENGTH && bytesWithIndex < bytesWithoutIndex,
        bytesWithIndex + " and " + bytesWithoutIndex);
  }

  static Stream<Named<byte[]>> listInvalidIndexes() {
    int last = OFFSETS.length - 1;
    byte[] validIndex = TestFileBuilder.buildIndex(OFFSETS);
    return Stream.of(
        Named.of("empty", new byte[0]),
        Named.of("zeros", new byte[800]),
        Named.of("text", Samples.utf8("this is no index")),
        Named.of("partial entry", Arrays.copyOf(validIndex, validIndex.length - 3)),
        Named.of("reversed", buildIndex(i -> OFFSETS[last - i])),
        Named.of("two swapped", buildIndex(i -> OFFSETS[i == 5 ? 9 : i == 9 ? 5 : i])),
        Named.of("negative entry", buildIndex(i -> i == last / 2 ? -1 : OFFSETS[i])),
        Named.of("past the end", concat(validIndex, TestFileBuilder.buildIndex(Long.MAX_VALUE))),
        Named.of(
            "of another version",
            TestFileBuilder.buildIndex(
                LargeFile.getBlockOffsets(
                    LargeFile.compress(
                        concat(Samples.generateLines(7), LargeFile.UNCOMPRESSED))))));
  }

  @ParameterizedTest
  @MethodSource("listInvalidIndexes")
  void invalidIndexIsIgnored(byte[] invalidIndex) throws Exception {
    Files.write(index, invalidIndex);
    assertTrue(readIndex().isEmpty());
    assertOnlySearchSplits();
  }

  @Test
  void indexWithInvalidMiddleEntriesIsIgnored() throws Exception {
    Files.write(index, buildIndex(i -> OFFSETS[i] + (i > 0 && i < OFFSETS.length - 1 ? 1 : 0)));
    assertOnlySearchSplits();
  }

  @Test
  void indexWithChecksumMismatchIsIgnored() throws Exception {
    LzoIndex.createIndex(FileSystem.getLocal(conf), Input.toHadoopPath(file));
    Files.write(index, buildIndex(i -> i));
    assertOnlySearchSplits();
  }

  private void assertOnlySearchSplits() throws Exception {
    for (Input input : LZO_FORMATS) {
      assertEquals(1, input.planSplits(noSearch, file, SPLIT_LENGTH).size());
      List<FileSplit> splits = input.planSplits(conf, file, SPLIT_LENGTH);
      assertEquals(5, splits.size());
      assertIterableEquals(ROWS, input.readRows(conf, splits));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"LZO_NEW_API", "LZO_OLD_API"})
  void unindexedRangeIsSearchedOrAddedToLastSplit(Input input) throws Exception {
    Files.write(index, TestFileBuilder.buildIndex(Arrays.copyOf(OFFSETS, OFFSETS.length / 3)));
    assertEquals(5, input.planSplits(conf, file, SPLIT_LENGTH).size());
    assertEquals(2, input.planSplits(noSearch, file, SPLIT_LENGTH).size());
    assertIterableEquals(ROWS, input.readPlannedSplits(conf, file, SPLIT_LENGTH));
    assertIterableEquals(ROWS, input.readPlannedSplits(noSearch, file, SPLIT_LENGTH));
  }

  /** Without flags, only the index reveals a truncation between blocks. */
  @ParameterizedTest
  @EnumSource(names = {"LZO_NEW_API", "LZO_OLD_API"})
  void indexThatShowsFileIsTruncatedIsError(Input input) throws Exception {
    byte[] whole =
        TestFileBuilder.buildLzop(LargeFile.UNCOMPRESSED, TestFileBuilder.NO_FLAGS, () -> 100_000);
    LzoIndex.createIndex(FileSystem.getLocal(conf), Input.toHadoopPath(Files.write(file, whole)));
    Files.write(file, Arrays.copyOf(whole, (int) readIndex().getPosition(12)));

    String[] expectedTexts = {file.toString(), "truncated", "its index lists"};
    assertFails(() -> input.planSplits(conf, file, SPLIT_LENGTH), expectedTexts);
    assertFails(() -> input.readEvenSplits(conf, file, Integer.MAX_VALUE), expectedTexts);
    assertFails(this::readIndex, expectedTexts);
  }

  @Test
  void hugeIndexIsRejectedAfterFewReads() throws Exception {
    try (RandomAccessFile sparse = new RandomAccessFile(index.toFile(), "rw")) {
      sparse.write(TestFileBuilder.buildIndex(OFFSETS));
      sparse.seek(8L << 30);
      sparse.writeLong(OFFSETS[OFFSETS.length - 1]);
    }
    assertTrue(measureBytesRead(this::readIndex) < 1 << 20);
    assertTrue(readIndex().isEmpty());
    assertTrue(
        measureBytesRead(() -> Input.LZO_NEW_API.planSplits(conf, file, SPLIT_LENGTH)) < 1 << 20);
    assertTrue(
        measureBytesRead(() -> Input.LZO_NEW_API.readPlannedSplits(conf, file, SPLIT_LENGTH))
            < 32 << 20);
    assertOnlySearchSplits();
  }

  @Test
  void slicesAreAlignedToListedBlocks() {
    LzoIndex listed = new LzoIndex(3);
    IntStream.range(0, 3).forEach(i -> listed.set(i, 38 + 12 * i));
    assertEquals(50, listed.findNextPosition(39));
    assertEquals(50, listed.findNextPosition(50));
    assertEquals(LzoIndex.NOT_FOUND, listed.findNextPosition(63));
    assertEquals(0, listed.alignSliceStartToIndex(0, 10));
    assertEquals(50, listed.alignSliceStartToIndex(39, 51));
    assertEquals(LzoIndex.NOT_FOUND, listed.alignSliceStartToIndex(39, 50));
    assertEquals(LzoIndex.NOT_FOUND, listed.alignSliceStartToIndex(63, 70));
    assertEquals(62, listed.alignSliceEndToIndex(51, 76));
    assertEquals(76, listed.alignSliceEndToIndex(63, 76));
  }

  private LzoIndex readIndex() throws IOException {
    return LzoIndex.readIndex(FileSystem.getLocal(conf), Input.toHadoopPath(file));
  }

  private static byte[] buildIndex(IntToLongFunction entry) {
    return TestFileBuilder.buildIndex(
        IntStream.range(0, OFFSETS.length).mapToLong(entry).toArray());
  }

  /** The checksumming layer keeps no statistics; the raw file system under it does. */
  @SuppressWarnings("deprecation") // Its successor shows only one class for each scheme.
  private static long measureBytesRead(Callable<?> callback) throws Exception {
    FileSystem.Statistics local = FileSystem.getStatistics("file", RawLocalFileSystem.class);
    long before = local.getBytesRead();
    callback.call();
    return local.getBytesRead() - before;
  }
}
