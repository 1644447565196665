package com.hadoop.compression.splits;

import static com.hadoop.compression.testing.Samples.concat;
import static com.hadoop.compression.testing.Samples.utf8;
import static com.hadoop.compression.testing.Streams.assertFails;
import static java.util.Collections.emptyList;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hadoop.compression.internal.stream.Salvage;
import com.hadoop.compression.snappy.FastSnappyCodec;
import com.hadoop.compression.testing.ForeignWriter;
import com.hadoop.compression.testing.Format;
import com.hadoop.compression.testing.Samples;
import com.hadoop.compression.testing.Streams;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.ReflectionUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files of other writers yield their rows, whichever container their extension stands for. */
class ContainersTest {
  private static final Path FOREIGN_DIRECTORY =
      Paths.get(System.getProperty("golden.dir")).resolveSibling("foreign");
  private static final Input[] LZO_FORMATS = {Input.LZO_NEW_API, Input.LZO_OLD_API};
  private static final String[] EXTENSIONS = {
    ".lzo", ".LZO", ".lzop", ".lzo.txt", ".lzo_deflate", ".snappy", ".sz"
  };
  private static final String CODECS_KEY = "io.compression.codecs";
  private static final byte[] TEXT = Samples.generateLines(20_000);

  private final JobConf defaultConf = new JobConf(Format.createConf());
  private final JobConf fastSnappyConf =
      new JobConf(Format.createConf(CODECS_KEY, FastSnappyCodec.class.getName()));
  private final JobConf splittableConf = Input.createConf();
  @TempDir Path directory;

  static Stream<String> listForeignFiles() {
    return Stream.of(FOREIGN_DIRECTORY.toFile().list()).sorted();
  }

  @ParameterizedTest
  @MethodSource("listForeignFiles")
  void foreignFileYieldsItsRows(String name) throws Exception {
    Path file = FOREIGN_DIRECTORY.resolve(name);
    List<String> expected =
        name.startsWith("empty")
            ? emptyList()
            : Files.readAllLines(FOREIGN_DIRECTORY.resolve("a.txt"), StandardCharsets.ISO_8859_1);
    for (Input input : LZO_FORMATS) {
      assertRows(expected, input, defaultConf, file);
      assertRows(expected, input, splittableConf, file);
    }
    if (name.contains(".")) {
      for (Input input : new Input[] {Input.TEXT_NEW_API, Input.TEXT_OLD_API}) {
        assertRows(expected, input, fastSnappyConf, file);
        assertRows(expected, input, splittableConf, file);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void readsEveryContainerUnderEveryExtension(ForeignWriter writer) throws Exception {
    byte[] member = writer.compress(TEXT);
    boolean isOneBlock = writer == ForeignWriter.RAW_SNAPPY;
    byte[] content = isOneBlock ? member : concat(member, member);
    List<String> expected = splitLines(isOneBlock ? TEXT : concat(TEXT, TEXT));
    for (String extension : EXTENSIONS) {
      Path file = write("x" + extension, content);
      assertRows(expected, Input.LZO_NEW_API, defaultConf, file);
      assertRows(expected, Input.TEXT_OLD_API, splittableConf, file);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"LZOP", "SNAPPY_JAVA", "FRAMED_SNAPPY"})
  void magicNumberIdentifiesFileWithoutExtension(ForeignWriter writer) throws Exception {
    Path file = write("000000_0", writer.compress(TEXT));
    for (Input input : LZO_FORMATS) {
      assertRows(splitLines(TEXT), input, defaultConf, file);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"x.lzop", "x.LZO", "x.lzo.txt", "x.lzo_copy_1"})
  void splitsLzopFileOfAnyName(String name) throws Exception {
    Path file = write(name, LargeFile.LZOP);
    for (Input input : LZO_FORMATS) {
      List<String> rows =
          input.readRows(
              defaultConf,
              input.planSplits(defaultConf, file, LargeFile.SPLIT_LENGTH).subList(1, 2));
      assertTrue(0 < rows.size() && rows.size() < LargeFile.ROWS.size() / 2, input::name);
    }
  }

  @ParameterizedTest
  @EnumSource
  void textIsNeverDecompressed(Input input) throws Exception {
    // This is also raw Snappy: a length of 10, and the tag of a literal of that length.
    byte[] text = utf8("\n$123456789\n");
    for (String name : new String[] {"x", "x.txt", "x.lzo.txt"}) {
      assertRows(splitLines(text), input, defaultConf, write(name, text));
    }
    assertRows(splitLines(TEXT), input, defaultConf, write("long.lzo.txt", TEXT));
  }

  @ParameterizedTest
  @EnumSource
  void emptyFilesYieldNoRows(Input input) throws Exception {
    for (String extension : EXTENSIONS) {
      Path file = write("x" + extension, new byte[0]);
      assertEquals(emptyList(), input.readPlannedSplits(splittableConf, file, 99), extension);
    }
  }

  @ParameterizedTest
  @EnumSource
  void errorForTruncatedFileNamesFileAndCause(ForeignWriter writer) throws Exception {
    byte[] content = writer.compress(TEXT);
    for (String extension : EXTENSIONS) {
      String name = "events" + extension;
      Path file = write(name, Arrays.copyOf(content, content.length - 100));
      for (Input input : new Input[] {Input.LZO_OLD_API, Input.TEXT_NEW_API}) {
        assertFails(
            () -> input.readPlannedSplits(fastSnappyConf, file, content.length / 3),
            name,
            "truncated");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"x.sz", "x.snappy", "x"})
  void corruptFramedFileFailsOrIsSalvagedInWholeRows(String name) throws Exception {
    byte[] content = ForeignWriter.FRAMED_SNAPPY.compress(TEXT);
    Path file = write(name, Samples.flipBit(content, content.length / 2, 0));
    assertFails(
        () -> Input.LZO_NEW_API.readPlannedSplits(defaultConf, file, 1 << 20), name + ": at byte");
    defaultConf.setBoolean(Salvage.KEY, true);
    List<String> rows = Input.LZO_NEW_API.readPlannedSplits(defaultConf, file, content.length / 3);
    List<String> expected = new ArrayList<>(splitLines(TEXT));
    expected.retainAll(new HashSet<>(rows));
    assertEquals(expected, rows);
    assertEquals("line 19999", rows.get(rows.size() - 1));
  }

  @Test
  void textInputFormatReadsFileThatFlumeLeft() throws Exception {
    Path file = write("x.lzo.tmp", ForeignWriter.LZOP.compress(TEXT));
    assertRows(splitLines(TEXT), Input.TEXT_NEW_API, defaultConf, file);
  }

  @Test
  void tableWithHeaderReadsEveryContainerButNeedsExtension() throws Exception {
    defaultConf.set("skip.header.line.count", "1");
    byte[] content = ForeignWriter.FRAMED_SNAPPY.compress(TEXT);
    Path file = write("x.snappy", content);
    assertEquals(splitLines(TEXT), Input.LZO_OLD_API.readPlannedSplits(defaultConf, file, 1000));
    assertFails(
        () -> Input.LZO_OLD_API.readPlannedSplits(defaultConf, write("000000_0", content), 1 << 20),
        "000000_0",
        "rename");
  }

  /** A user's codec that gives {@code .snappy} another meaning. */
  public static final class OtherSnappyCodec extends DefaultCodec {
    @Override
    public String getDefaultExtension() {
      return ".snappy";
    }
  }

  @Test
  void unknownCodecKeepsItsExtension() throws Exception {
    defaultConf.set(CODECS_KEY, OtherSnappyCodec.class.getName());
    OtherSnappyCodec codec = ReflectionUtils.newInstance(OtherSnappyCodec.class, defaultConf);
    Path file = write("x.snappy", Streams.compress(codec, TEXT, 1000));
    for (Input input : LZO_FORMATS) {
      assertEquals(splitLines(TEXT), input.readPlannedSplits(defaultConf, file, 1000));
    }
  }

  /** Reads the file as one split and as several; the LZO formats also accept unplanned splits. */
  private static void assertRows(List<String> expected, Input input, JobConf conf, Path file)
      throws Exception {
    long splitLength = 1 + Files.size(file) / 4;
    String label = input + " " + file.getFileName() + " with codecs " + conf.get(CODECS_KEY);
    assertTrue(expected.equals(input.readPlannedSplits(conf, file, 1 << 30)), label);
    assertTrue(expected.equals(input.readPlannedSplits(conf, file, splitLength)), label);
    if (input.isLzoFormat()) {
      assertTrue(expected.equals(input.readEvenSplits(conf, file, splitLength)), label);
    }
  }

  private static List<String> splitLines(byte[] text) {
    return Arrays.asList(new String(text, StandardCharsets.ISO_8859_1).split("\n"));
  }

  private Path write(String name, byte[] content) throws IOException {
    return Files.write(directory.resolve(name), content);
  }
}
