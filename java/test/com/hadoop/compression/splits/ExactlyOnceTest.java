package com.hadoop.compression.splits;

import static com.hadoop.compression.splits.TestFileBuilder.ADLER;
import static com.hadoop.compression.splits.TestFileBuilder.COMPRESSED_ADLER;
import static com.hadoop.compression.splits.TestFileBuilder.CRC;
import static com.hadoop.compression.splits.TestFileBuilder.NO_FLAGS;
import static com.hadoop.compression.splits.TestFileBuilder.UNIX;
import static com.hadoop.compression.testing.Samples.concat;
import static com.hadoop.compression.testing.Samples.generateRandomBytes;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hadoop.compression.lzo.LzoIndex;
import com.hadoop.compression.testing.Format;
import com.hadoop.compression.testing.Samples;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The rows of all splits together are the rows that Hadoop reads from the uncompressed file. */
class ExactlyOnceTest {
  private static final int[] FLAGS = {
    NO_FLAGS, UNIX, ADLER, CRC, ADLER | COMPRESSED_ADLER, ADLER | CRC
  };
  private static final String[] DELIMITERS = {
    null, null, null, null, ";", "\r\n", "\r", "xyz", "xxy", "\u00a7", "||", "\n\n", "xyx"
  };
  private static final String[] FRAGMENTS = {
    "\n", "\r", "\r\n", "x", "xy", "z", "|", "\ufeff", "\u00a2"
  };
  private static final int BLOCK_LENGTH = 256 << 10;

  @TempDir Path directory;

  /** The system property {@code seeds} sets the number of iterations. */
  static IntStream listSeeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 39));
  }

  @ParameterizedTest
  @MethodSource("listSeeds")
  void smallFilesInTinyBlocksAndSplits(int seed) throws Exception {
    Random random = new Random(seed * 0x9e3779b97f4a7c15L);
    String delimiter = DELIMITERS[seed % DELIMITERS.length];
    JobConf conf = Input.createConf(Input.SEARCH_KEY, "" + (random.nextInt(5) > 0));
    if (delimiter != null) {
      conf.set(Input.DELIMITER_KEY, delimiter);
    }
    if (random.nextInt(4) == 0) {
      conf.setInt(LineRecordReader.MAX_LINE_LENGTH, 3 + random.nextInt(20));
    }
    byte[] uncompressed = generateText(random, delimiter);
    List<String> expected = Input.readUncompressedRows(conf, directory, uncompressed);
    conf.setInt("io.file.buffer.size", 32 << random.nextInt(8));

    int maxBlockLength = 2 << random.nextInt(7);
    IntSupplier blocks = () -> 1 + random.nextInt(maxBlockLength);
    int firstMemberLength =
        random.nextBoolean() ? uncompressed.length : random.nextInt(uncompressed.length + 1);
    byte[] lzop =
        TestFileBuilder.buildLzop(
            Arrays.copyOf(uncompressed, firstMemberLength),
            FLAGS[random.nextInt(FLAGS.length)],
            blocks);
    if (firstMemberLength < uncompressed.length) {
      byte[] rest = Arrays.copyOfRange(uncompressed, firstMemberLength, uncompressed.length);
      lzop =
          concat(
              lzop,
              TestFileBuilder.buildLzop(rest, FLAGS[random.nextInt(FLAGS.length)], blocks),
              new byte[random.nextInt(9)]);
    }
    Path lzo = Files.write(directory.resolve("x.lzo"), lzop);
    Path snappy =
        Files.write(
            directory.resolve("x.snappy"),
            TestFileBuilder.buildSnappy(uncompressed, blocks, 1 + random.nextInt(40)));
    if (random.nextBoolean()) {
      LzoIndex.createIndex(FileSystem.getLocal(conf).getRaw(), Input.toHadoopPath(lzo));
    }

    for (Input input : Input.values()) {
      for (Path file : input.isLzoFormat() ? Arrays.asList(lzo) : Arrays.asList(lzo, snappy)) {
        long splitLength = 1 + Files.size(file) / (1 + random.nextInt(24));
        List<String> rows =
            random.nextBoolean()
                ? input.readEvenSplits(conf, file, splitLength)
                : input.readPlannedSplits(conf, file, splitLength);
        assertEquals(
            expected, rows, input + " " + file.getFileName() + " in splits of " + splitLength);
      }
    }
  }

  @Test
  void splitsOfOneByte() throws Exception {
    byte[] uncompressed = Samples.utf8("\ufeffone\r\ntwo\r\rthree\n\nlast");
    Path file =
        Files.write(
            directory.resolve("x.lzo"), TestFileBuilder.buildLzop(uncompressed, NO_FLAGS, () -> 4));
    for (Input input : Input.values()) {
      assertEquals(
          Arrays.asList("one", "two", "", "three", "", "last"),
          input.readEvenSplits(Input.createConf(), file, 1));
    }
  }

  static Stream<Named<Layout>> listLayouts() {
    Random random = new Random(1);
    return Stream.of(
        createLzopLayout(
            "default blocks",
            uncompressed -> TestFileBuilder.buildLzop(uncompressed, ADLER, () -> BLOCK_LENGTH)),
        createLzopLayout(
            "no checksums",
            uncompressed ->
                TestFileBuilder.buildLzop(uncompressed, NO_FLAGS, () -> 1 + random.nextInt(9000))),
        createLzopLayout(
            "stored blocks", uncompressed -> buildStoredFile(uncompressed, NO_FLAGS, 50_000)),
        createLzopLayout(
            "growing blocks",
            uncompressed ->
                buildMembers(
                    uncompressed, 2, i -> ADLER, i -> i == 0 ? 1000 : 2 * BLOCK_LENGTH + 1)),
        createLzopLayout(
            "members with different flags",
            uncompressed -> buildMembers(uncompressed, 6, i -> FLAGS[i], i -> 30_000)),
        createLzopLayout(
            "many members",
            uncompressed -> buildMembers(uncompressed, 300, i -> CRC, i -> BLOCK_LENGTH)),
        createSnappyLayout(
            "default groups",
            uncompressed -> TestFileBuilder.buildSnappy(uncompressed, () -> 218_422, BLOCK_LENGTH)),
        createSnappyLayout(
            "large writes",
            uncompressed ->
                TestFileBuilder.buildSnappy(
                    uncompressed, () -> 1 + random.nextInt(2 * BLOCK_LENGTH), 60_000)),
        createSnappyLayout(
            "one write",
            uncompressed ->
                TestFileBuilder.buildSnappy(uncompressed, () -> uncompressed.length, 218_422)),
        createSnappyLayout(
            "literals",
            uncompressed -> TestFileBuilder.buildSnappyLiterals(uncompressed, 100_000)));
  }

  /**
   * The search looks for a sync point only far into a file, and only there can a nested file cause
   * a false match.
   */
  @ParameterizedTest
  @MethodSource("listLayouts")
  void largeFilesWithLongLinesAndCompressedFilesInside(Layout layout) throws Exception {
    byte[] longLine = new byte[3 * BLOCK_LENGTH];
    Arrays.fill(longLine, (byte) 'x');
    byte[] uncompressed =
        concat(
            Samples.generateLines(20_000),
            TestFileBuilder.buildLzop(generateRandomBytes(900_000, 1), NO_FLAGS, () -> 9000),
            longLine,
            TestFileBuilder.buildSnappy(generateRandomBytes(900_000, 2), () -> 9000, 9000),
            Samples.generateLines(20_000),
            Format.LZOP.compress(generateRandomBytes(900_000, 3), 9000));
    JobConf conf = Input.createConf();
    List<String> expected = Input.readUncompressedRows(conf, directory, uncompressed);
    Path file = Files.write(directory.resolve(layout.name), layout.encoder.apply(uncompressed));
    for (Input input : Input.values()) {
      if (!input.isLzoFormat() || layout.name.endsWith(".lzo")) {
        List<FileSplit> splits = input.planSplits(conf, file, 270_001 + 31_007 * input.ordinal());
        assertTrue(splits.size() > 5, input + " plans " + splits);
        assertIterableEquals(expected, input.readRows(conf, splits), input.name());
      }
    }
  }

  private static byte[] generateText(Random random, String delimiter) {
    StringBuilder text = new StringBuilder(random.nextInt(4) == 0 ? "\ufeff" : "");
    for (int fragmentCount = random.nextInt(1 << random.nextInt(8));
        fragmentCount > 0;
        fragmentCount--) {
      int kind = random.nextInt(10);
      if (kind < 3) {
        text.append(delimiter == null ? "\n" : delimiter);
      } else if (kind < 7) {
        text.append(FRAGMENTS[random.nextInt(FRAGMENTS.length)]);
      } else {
        text.append(
            String.join(
                "", Collections.nCopies(kind == 9 ? random.nextInt(30) : 1, "#" + fragmentCount)));
      }
    }
    return Samples.utf8(text.toString());
  }

  private static byte[] buildStoredFile(byte[] uncompressed, int flags, int blockLength) {
    return concat(
        TestFileBuilder.buildHeader(flags),
        TestFileBuilder.buildBlocks(uncompressed, flags, () -> blockLength, true),
        TestFileBuilder.END_MARKER);
  }

  private static byte[] buildMembers(
      byte[] uncompressed, int count, IntUnaryOperator flags, IntUnaryOperator blockLength) {
    int memberLength = uncompressed.length / count + 1;
    return concat(
        IntStream.range(0, count)
            .mapToObj(i ->
                TestFileBuilder.buildLzop(
                    Arrays.copyOfRange(
                        uncompressed,
                        i * memberLength,
                        Math.min(uncompressed.length, (i + 1) * memberLength)),
                    flags.applyAsInt(i),
                    () -> blockLength.applyAsInt(i)))
            .toArray(byte[][]::new));
  }

  private static Named<Layout> createLzopLayout(String label, UnaryOperator<byte[]> encoder) {
    return Named.of("lzop, " + label, new Layout("x.lzo", encoder));
  }

  private static Named<Layout> createSnappyLayout(String label, UnaryOperator<byte[]> encoder) {
    return Named.of("Snappy, " + label, new Layout("x.snappy", encoder));
  }

  static final class Layout {
    final String name;
    final UnaryOperator<byte[]> encoder;

    Layout(String name, UnaryOperator<byte[]> encoder) {
      this.name = name;
      this.encoder = encoder;
    }
  }
}
