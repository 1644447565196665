package com.hadoop.compression.splits;

import static com.hadoop.compression.splits.TestFileBuilder.ADLER;
import static com.hadoop.compression.splits.TestFileBuilder.COMPRESSED_ADLER;
import static com.hadoop.compression.splits.TestFileBuilder.CRC;
import static com.hadoop.compression.splits.TestFileBuilder.NO_FLAGS;
import static com.hadoop.compression.splits.TestFileBuilder.UNIX;
import static com.hadoop.compression.testing.Samples.concat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hadoop.compression.lzo.LzoIndex;
import com.hadoop.compression.splits.CountingFileSystem.Counts;
import com.hadoop.compression.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A split is read in one forward pass, so it costs an object store only a few GET requests. */
class RequestCountTest {
  private static final int MAX_GETS_PER_SPLIT = 4;
  private static final int BLOCK_LENGTH = 256 << 10;
  private static final int SPLIT_LENGTH = 3 << 20;

  /** About 16 MB that compress to 12 MB. */
  private static final List<String> ROWS =
      IntStream.range(0, 8000)
          .mapToObj(row ->
              Base64.getEncoder().encodeToString(Samples.generateRandomBytes(1100, row))
                  + String.join("", Collections.nCopies(50, " row " + row)))
          .collect(Collectors.toList());

  private static final byte[] TEXT = Samples.utf8(String.join("\n", ROWS));
  private static final byte[] LZOP = TestFileBuilder.buildLzop(TEXT, CRC, () -> BLOCK_LENGTH);

  private final JobConf conf = Input.createConf("fs.file.impl", CountingFileSystem.class.getName());

  @TempDir Path directory;

  @ParameterizedTest
  @EnumSource
  void unindexedLzopFile(Input input) throws Exception {
    assertForwardPasses(input, writeFile("x.lzo", LZOP));
  }

  @ParameterizedTest
  @EnumSource(names = {"LZO_NEW_API", "LZO_OLD_API"})
  void indexedLzopFile(Input input) throws Exception {
    Path file = writeIndexedFile(LZOP);
    assertTrue(input.planSplits(conf, file, 1 << 19).size() > 20);
    List<String> requests = CountingFileSystem.takeCounts().getRequests;
    assertTrue(requests.size() <= 2, requests::toString);
    assertForwardPasses(input, file);
  }

  @ParameterizedTest
  @CsvSource({"TEXT_NEW_API,218422", "TEXT_OLD_API,218422", "TEXT_NEW_API,1048576"})
  void snappyFileWithShortFirstGroup(Input input, int groupLength) throws Exception {
    int[] groupCount = {0};
    byte[] snappy =
        TestFileBuilder.buildSnappy(TEXT, () -> groupCount[0]++ == 0 ? 100 : groupLength, 218_422);
    assertForwardPasses(input, writeFile("x.snappy", snappy));
  }

  @ParameterizedTest
  @ValueSource(ints = {NO_FLAGS, UNIX, ADLER, CRC, ADLER | COMPRESSED_ADLER})
  void lzopMemberAfterOneWithOtherChecksums(int flags) throws Exception {
    int firstFlags = flags == ADLER ? CRC : ADLER;
    byte[] members =
        concat(
            TestFileBuilder.buildLzop(Arrays.copyOf(TEXT, 5000), firstFlags, () -> BLOCK_LENGTH),
            TestFileBuilder.buildLzop(
                Arrays.copyOfRange(TEXT, 5000, TEXT.length), flags, () -> BLOCK_LENGTH));
    List<Counts> counts = readSplits(Input.LZO_NEW_API, writeFile("x.lzo", members));
    // Only the reader of its header knows that a member without checksums requires an end marker.
    assertForwardPasses(counts.subList(flags == UNIX ? 1 : 0, counts.size()));
  }

  /** The search must widen, which is the one case that seeks backward. */
  @Test
  void longLzopBlocksAfterShortFirstBlock() throws Exception {
    int[] blockCount = {0};
    byte[] lzop = TestFileBuilder.buildLzop(TEXT, CRC, () -> blockCount[0]++ == 0 ? 100 : 1 << 20);
    for (Counts counts : readSplits(Input.TEXT_NEW_API, writeFile("x.lzo", lzop))) {
      assertTrue(counts.getRequests.size() <= 2 * MAX_GETS_PER_SPLIT, counts.getRequests::toString);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void fileOfOneSplitOpensIndexOnlyWithoutEndMarker(boolean hasEndMarker) throws Exception {
    byte[] lzop = TestFileBuilder.buildLzop(TEXT, NO_FLAGS, () -> BLOCK_LENGTH);
    Path file = writeIndexedFile(hasEndMarker ? lzop : Arrays.copyOf(lzop, lzop.length - 4));
    assertIterableEquals(ROWS, Input.LZO_NEW_API.readPlannedSplits(conf, file, 1 << 30));
    List<String> requests = CountingFileSystem.takeCounts().getRequests;
    assertEquals(hasEndMarker, requests.size() == 1, requests::toString);
    assertEquals(!hasEndMarker, requests.contains("x.lzo.index at 0"), requests::toString);
  }

  private void assertForwardPasses(Input input, Path file) throws Exception {
    assertForwardPasses(readSplits(input, file));
  }

  private static void assertForwardPasses(List<Counts> splitCounts) {
    for (Counts counts : splitCounts) {
      assertTrue(counts.getRequests.size() <= MAX_GETS_PER_SPLIT, counts.getRequests::toString);
      assertEquals(0, counts.backwardSeekCount, counts.getRequests::toString);
      assertTrue(counts.byteCount < SPLIT_LENGTH + (5 << 20), counts.byteCount + " bytes");
    }
  }

  /** Checks the rows, and returns the counts of each split. */
  private List<Counts> readSplits(Input input, Path file) throws Exception {
    List<FileSplit> splits = input.planSplits(conf, file, SPLIT_LENGTH);
    assertTrue(splits.size() >= 4, splits::toString);
    CountingFileSystem.takeCounts();
    List<String> rows = new ArrayList<>();
    List<Counts> counts = new ArrayList<>();
    for (FileSplit split : splits) {
      rows.addAll(input.readRows(conf, Collections.singletonList(split)));
      counts.add(CountingFileSystem.takeCounts());
    }
    assertIterableEquals(ROWS, rows);
    return counts;
  }

  private Path writeIndexedFile(byte[] lzop) throws IOException {
    Path file = writeFile("x.lzo", lzop);
    LzoIndex.createIndex(
        FileSystem.getLocal(Input.createConf()).getRaw(), Input.toHadoopPath(file));
    CountingFileSystem.takeCounts();
    return file;
  }

  private Path writeFile(String name, byte[] content) throws IOException {
    return Files.write(directory.resolve(name), content);
  }
}
