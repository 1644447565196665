package com.hadoop.compression.splits;

import static com.hadoop.compression.testing.Samples.utf8;
import static com.hadoop.compression.testing.Streams.assertFails;
import static java.util.Arrays.asList;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.hadoop.compression.internal.stream.Salvage;
import com.hadoop.compression.lzo.LzoCodec;
import com.hadoop.compression.lzo.SplittableLzopCodec;
import com.hadoop.compression.testing.Format;
import com.hadoop.compression.testing.Samples;
import com.hadoop.compression.testing.Streams;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.io.compress.CompressionInputStream;
import org.apache.hadoop.io.compress.CompressionOutputStream;
import org.apache.hadoop.io.compress.SplittableCompressionCodec;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Salvage returns only whole rows, for each format through each reader of text. */
class SalvagedFormatsTest {
  /** Placeholder for a block that is corrupted after it is written. */
  private static final String CORRUPT = "lost lost lost lost lost lost";

  private final JobConf conf = Input.createConf(Salvage.KEY, "true");
  @TempDir Path directory;

  /** There is no splittable codec for {@code .lzo_deflate}. */
  static Stream<Arguments> listReaders() {
    return Stream.of(Input.values())
        .flatMap(input ->
            Stream.of(Format.values())
                .filter(format -> input.isLzoFormat() || format != Format.LZO_DEFLATE)
                .map(format -> Arguments.of(input, format)));
  }

  @ParameterizedTest
  @MethodSource("listReaders")
  void partialLinesAreDropped(Input input, Format format) throws Exception {
    assertRows(input, write(format, "a\nb", "b\nc"), "a", "bb", "c");
    assertRows(input, write(format, "a\nb", CORRUPT, "cc", "c\nd\ne", "e"), "a", "d", "ee");
    assertRows(input, write(format, CORRUPT, "a\nb\nc", "c\nd", CORRUPT), "b", "cc");
    assertRows(input, write(format, "a\r", CORRUPT, "b\r", "\nc\r", "\nd"), "a", "c", "d");
    assertRows(input, write(format, "a\r\nb", CORRUPT, "\n\r\nc\rd"), "a", "", "c", "d");
    assertRows(input, write(format, "a\nb", CORRUPT, "cc"), "a");
  }

  @ParameterizedTest
  @MethodSource("listReaders")
  void customDelimiterBoundsRows(Input input, Format format) throws Exception {
    conf.set(Input.DELIMITER_KEY, "<>");
    assertRows(input, write(format, "a\n<>b<", CORRUPT, ">c\nc<", ">d<>e"), "a\n", "d", "e");
    conf.set(Input.DELIMITER_KEY, "||");
    // The lost text may end in one bar, and then the row is "|c".
    assertRows(input, write(format, "a||b|", CORRUPT, "||c|||d||e"), "a", "|d", "e");
  }

  @ParameterizedTest
  @MethodSource("listReaders")
  void longLinesFollowLimit(Input input, Format format) throws Exception {
    String line = new String(new char[200_000]).replace('\0', 'x');
    Path file = write(format, "a\n" + line, line + "\r", "\nb\nc", CORRUPT, line, "d\ne");
    assertRows(input, file, "a", line + line, "b", "e");
    conf.setInt("mapreduce.input.linerecordreader.line.maxlength", 10);
    assertRows(input, file, "a", "b", "e");
  }

  @ParameterizedTest
  @MethodSource("listReaders")
  void fileWithoutValidBlockIsError(Input input, Format format) throws Exception {
    Path file = write(format, CORRUPT);
    assertFails(() -> assertRows(input, file), file + ": salvage found no valid block");
    assertRows(input, write(format));
  }

  @ParameterizedTest
  @EnumSource(names = {"LZO_NEW_API", "LZO_OLD_API"})
  void snappyIsSalvagedWhenHadoopsCodecHasSuffix(Input input) throws Exception {
    conf.unset("io.compression.codecs");
    assertRows(input, write(Format.SNAPPY, "a\nb", CORRUPT, "c\nd"), "a", "d");
  }

  @Test
  void groupThatLacksItsLastChunkIsGap() throws Exception {
    byte[] truncated = TestFileBuilder.buildSnappyLiterals(utf8("a\nb"), 3);
    truncated[3] += 5; // The group's declared length.
    Path file = write(Format.SNAPPY, "c\nd\n");
    Files.write(file, Samples.concat(truncated, Files.readAllBytes(file)));
    assertRows(Input.LZO_NEW_API, file, "a", "d");
  }

  @Test
  void splittableCodecUsesSparksDelimiter() throws Exception {
    conf.set("lineSep", ";");
    Path file = write(Format.LZOP, "a;b\n", CORRUPT, "c\nc;d");
    SplittableLzopCodec codec = new SplittableLzopCodec();
    codec.setConf(conf);
    InputStream in =
        codec.createInputStream(
            Input.toHadoopPath(file).getFileSystem(conf).open(Input.toHadoopPath(file)),
            null,
            0,
            Files.size(file),
            SplittableCompressionCodec.READ_MODE.BYBLOCK);
    assertEquals("a;d", new String(Streams.readAll(in), StandardCharsets.UTF_8));
  }

  @Test
  void codecThatHidesGapsDoesNotSalvage() throws Exception {
    conf.set("io.compression.codecs", WrappingCodec.class.getName());
    Path file = write(Format.LZO_DEFLATE, "a\nb", CORRUPT, "c\nd");
    assertFails(() -> assertRows(Input.LZO_NEW_API, file), file + ": at byte");
  }

  /** Simulates a codec that transforms the decompressed bytes. */
  public static final class WrappingCodec extends LzoCodec {
    @Override
    public CompressionInputStream createInputStream(InputStream source) throws IOException {
      return new CompressionInputStream(super.createInputStream(source)) {
        @Override
        public int read() throws IOException {
          return in.read();
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
          return in.read(target, offset, length);
        }

        @Override
        public void resetState() {}
      };
    }
  }

  private void assertRows(Input input, Path file, String... expected) throws Exception {
    assertEquals(asList(expected), input.readEvenSplits(conf, file, Integer.MAX_VALUE));
    assertEquals(asList(expected), input.readPlannedSplits(conf, file, Files.size(file) / 2 + 1));
  }

  /** Ends a block after each of {@code segments}, and corrupts the blocks of {@link #CORRUPT}. */
  private Path write(Format format, String... segments) throws IOException {
    ByteArrayOutputStream sink = new ByteArrayOutputStream();
    List<int[]> corruptRanges = new ArrayList<>();
    try (CompressionOutputStream out = format.createCodec().createOutputStream(sink)) {
      for (String segment : segments) {
        int start = sink.size();
        out.write(utf8(segment));
        out.finish();
        out.resetState();
        if (segment.equals(CORRUPT)) {
          corruptRanges.add(new int[] {start, sink.size()});
        }
      }
    }
    byte[] bytes = sink.toByteArray();
    corruptRanges.forEach(range -> Arrays.fill(bytes, range[0], range[1], (byte) 0xff));
    return Files.write(directory.resolve("x" + format.createCodec().getDefaultExtension()), bytes);
  }
}
