package com.hadoop.compression.splits;

import static com.hadoop.compression.splits.TestFileBuilder.ADLER;
import static com.hadoop.compression.splits.TestFileBuilder.END_MARKER;
import static com.hadoop.compression.splits.TestFileBuilder.NO_FLAGS;
import static com.hadoop.compression.splits.TestFileBuilder.UNIX;
import static com.hadoop.compression.testing.Samples.concat;
import static com.hadoop.compression.testing.Streams.assertFails;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import com.hadoop.compression.testing.Format;
import com.hadoop.compression.testing.Samples;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A job on a crafted, truncated or corrupt file returns the correct rows or fails. */
class CraftedInputTest {
  private static final byte[] FIRST_BLOCK = Samples.utf8("a short first block\n");
  private static final byte[] NESTED_DATA = Samples.generateRandomBytes(2_000_000, 1);

  @TempDir Path directory;

  /** A block much longer than the first contains valid nested blocks, which the search finds. */
  @ParameterizedTest
  @EnumSource
  void nestedLzopBlocksFailBoundaryVerification(Input input) throws Exception {
    byte[] uncompressed =
        concat(
            FIRST_BLOCK,
            TestFileBuilder.buildBlocks(NESTED_DATA, ADLER, () -> 10_000, true),
            FIRST_BLOCK);
    int[] blocks = {0};
    byte[] stored =
        TestFileBuilder.buildBlocks(
            uncompressed,
            ADLER,
            () -> blocks[0]++ == 0 ? FIRST_BLOCK.length : uncompressed.length,
            true);
    assertBoundaryVerificationFails(
        input,
        "x.lzo",
        concat(TestFileBuilder.buildHeader(ADLER), stored, END_MARKER),
        uncompressed);
  }

  @ParameterizedTest
  @EnumSource(names = {"TEXT_NEW_API", "TEXT_OLD_API"})
  void nestedSnappyBlocksFailBoundaryVerification(Input input) throws Exception {
    byte[] rest = concat(TestFileBuilder.buildSnappyLiterals(NESTED_DATA, 10_000), FIRST_BLOCK);
    byte[] file =
        concat(
            TestFileBuilder.buildSnappyLiterals(FIRST_BLOCK, 100),
            TestFileBuilder.buildSnappyLiterals(rest, rest.length));
    assertBoundaryVerificationFails(input, "x.snappy", file, concat(FIRST_BLOCK, rest));
  }

  private void assertBoundaryVerificationFails(
      Input input, String name, byte[] compressed, byte[] uncompressed) throws Exception {
    Path file = Files.write(directory.resolve(name), compressed);
    assertFails(
        () -> input.readEvenSplits(Input.createConf(), file, 700_000),
        "cannot be split at byte 700000",
        Input.SEARCH_KEY);

    JobConf noSearchConf = Input.createConf(Input.SEARCH_KEY, "false");
    List<String> expected = Input.readUncompressedRows(noSearchConf, directory, uncompressed);
    assertIterableEquals(expected, input.readEvenSplits(noSearchConf, file, 700_000));
  }

  @ParameterizedTest
  @EnumSource
  void cutFileFails(Input input) throws Exception {
    int boundary = (int) LargeFile.OFFSETS[LargeFile.OFFSETS.length - 3];
    for (int length :
        new int[] {20, 100, boundary, boundary + 2, boundary + 99, LargeFile.LZOP.length - 4}) {
      assertJobFails(input, "x.lzo", Arrays.copyOf(LargeFile.LZOP, length), "truncated");
    }
    if (!input.isLzoFormat()) {
      byte[] snappy = Format.SNAPPY.compress(LargeFile.UNCOMPRESSED, 1 << 16);
      assertJobFails(input, "x.snappy", Arrays.copyOf(snappy, snappy.length - 1), "truncated");
    }
  }

  /** The search assumes the first member's flags, with which the end marker is optional. */
  @ParameterizedTest
  @EnumSource
  void missingEndMarkerOfLaterMemberFails(Input input) throws Exception {
    byte[] first = TestFileBuilder.buildLzop(FIRST_BLOCK, NO_FLAGS, () -> 100);
    byte[] truncatedMember =
        concat(
            TestFileBuilder.buildHeader(UNIX),
            TestFileBuilder.buildBlocks(NESTED_DATA, UNIX, () -> 10_000, true));
    assertJobFails(input, "x.lzo", concat(first, truncatedMember), "without the lzop end marker");
  }

  @ParameterizedTest
  @EnumSource
  void corruptBlockAndTrailingTextFail(Input input) throws Exception {
    assertJobFails(
        input,
        "x.lzo",
        Samples.flipBit(LargeFile.LZOP, (int) LargeFile.OFFSETS[30] + 9, 0),
        "checksum");
    assertJobFails(input, "x.lzo", concat(LargeFile.LZOP, FIRST_BLOCK), "followed by data");
  }

  private void assertJobFails(Input input, String name, byte[] compressed, String cause)
      throws Exception {
    Path file = Files.write(directory.resolve(name), compressed);
    // Hadoop does not tell a codec which file it reads.
    String fileName = input.isLzoFormat() ? file.toString() : "";
    assertFails(
        () -> input.readPlannedSplits(Input.createConf(), file, 1 + compressed.length / 3),
        cause,
        fileName);
  }
}
