package com.hadoop.compression.splits;

import static com.hadoop.compression.splits.LargeFile.SPLIT_LENGTH;
import static com.hadoop.compression.splits.TestFileBuilder.NO_FLAGS;
import static com.hadoop.compression.testing.Samples.utf8;
import static com.hadoop.compression.testing.Streams.assertFails;
import static java.util.Arrays.asList;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hadoop.compression.lzo.LzoIndex;
import com.hadoop.compression.lzo.LzopCodec;
import com.hadoop.compression.testing.Samples;
import com.hadoop.mapred.DeprecatedLzoTextInputFormat;
import com.hadoop.mapreduce.LzoLineRecordReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionInputStream;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.hadoop.util.VersionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LineReadersTest {
  private final JobConf conf = Input.createConf();
  @TempDir Path directory;

  @ParameterizedTest
  @EnumSource(names = {"LZO_NEW_API", "LZO_OLD_API"})
  void keysAreOffsetsThatHadoopLzoReturns(Input input) throws Exception {
    Path file = write(TestFileBuilder.buildLzop(utf8("a\nb\nc\nd\ne\n"), NO_FLAGS, () -> 4));
    List<String> records = new ArrayList<>();
    for (FileSplit split : input.planSplits(conf, file, 25)) {
      input.read(conf, split, (key, row) -> records.add(key + "=" + row));
    }
    assertEquals(asList("0=a", "50=b", "50=c", "62=d", "62=e"), records);
  }

  @Test
  void progressIncreasesFromZeroToOne() throws Exception {
    FileSplit split = Input.LZO_NEW_API.planSplits(conf, write(LargeFile.LZOP), 1 << 18).get(1);
    try (LzoLineRecordReader reader = new LzoLineRecordReader()) {
      reader.initialize(split, Input.createContext(conf));
      float progress = reader.getProgress();
      assertEquals(0, progress);
      while (reader.nextKeyValue()) {
        assertTrue(reader.getProgress() >= progress);
        progress = reader.getProgress();
      }
      assertEquals(1, progress);
    }
  }

  @ParameterizedTest
  @EnumSource
  void blocksThatEndInLoneCrLoseNoLine(Input input) throws Exception {
    Path file =
        write(
            TestFileBuilder.buildLzop(
                utf8(String.join("\r", Collections.nCopies(9000, "line"))), NO_FLAGS, () -> 500));
    assertEquals(
        Collections.nCopies(9000, "line"),
        input.readPlannedSplits(conf, file, Files.size(file) / 8));
  }

  @ParameterizedTest
  @EnumSource
  void lineOverLimitIsSkippedWithoutBuffering(Input input) throws Exception {
    byte[] member = TestFileBuilder.buildLzop(new byte[64 << 20], NO_FLAGS, () -> 1 << 18);
    byte[][] parts =
        Collections.nCopies(input.isLzoFormat() ? 20 : 3, member).toArray(new byte[0][]);
    parts[0] = parts[parts.length - 1] = LargeFile.compress(utf8("\nshort\n"));
    conf.setInt(LineRecordReader.MAX_LINE_LENGTH, 10);
    Path file = write(Samples.concat(parts));
    assertEquals(
        asList("", "short", "short"), input.readPlannedSplits(conf, file, Files.size(file) / 2));
  }

  /**
   * Spark copies its options into the configuration, and passes the delimiter to Hadoop's reader.
   */
  @Test
  void codecAppliesSparkOptions() throws Exception {
    Path file = write(LargeFile.LZOP);
    for (String[] option : new String[][] {{"lineSep", "\n\n"}, {"encoding", "UTF-16LE"}}) {
      JobConf spark = Input.createConf(option);
      List<FileSplit> splits = Input.TEXT_NEW_API.planSplits(spark, file, SPLIT_LENGTH);
      assertIterableEquals(
          LargeFile.ROWS, Input.TEXT_NEW_API.readRows(spark, splits.subList(0, 1)));
      assertEquals(0, Input.TEXT_NEW_API.readRows(spark, splits.subList(1, 5)).size());
    }
  }

  @Test
  void bufferFullOfCrsIsRejectedWhereHadoopWouldRepeatRow() throws Exception {
    byte[] uncompressed = new byte[20_000];
    Arrays.fill(uncompressed, (byte) '\r');
    Path file = write(TestFileBuilder.buildLzop(uncompressed, NO_FLAGS, () -> 6000));
    if (VersionInfo.getVersion().matches("(2|3\\.[0-3])\\..*")) {
      assertFails(() -> Input.TEXT_NEW_API.readEvenSplits(conf, file, 90), "io.file.buffer.size");
    } else {
      assertEquals(uncompressed.length, Input.TEXT_NEW_API.readEvenSplits(conf, file, 90).size());
    }
    assertEquals(uncompressed.length, Input.LZO_NEW_API.readEvenSplits(conf, file, 90).size());
  }

  @Test
  void subclassWithItsOwnReaderGetsOnlySplitsThatStartOnBlocks() throws Exception {
    Path file = write(LargeFile.LZOP);
    FileInputFormat.setInputPaths(conf, Input.toHadoopPath(file));
    assertEquals(1, new OwnReaderFormat().getSplits(conf, 5).length);
    LzoIndex.createIndex(FileSystem.getLocal(conf), Input.toHadoopPath(file));
    assertEquals(5, new OwnReaderFormat().getSplits(conf, 5).length);
    assertTrue(new OwnReaderFormat().checkSplittable(FileSystem.getLocal(conf), file));
  }

  @ParameterizedTest
  @EnumSource(names = {"LZO_NEW_API", "LZO_OLD_API"})
  void subclassOfCodecThatChangesStreamReadsWholeFile(Input input) throws Exception {
    conf.set("io.compression.codecs", PrefixedCodec.class.getName());
    Path file = write(Samples.concat(utf8("prefix"), LargeFile.LZOP));
    assertEquals(1, input.planSplits(conf, file, SPLIT_LENGTH).size());
    assertIterableEquals(LargeFile.ROWS, input.readEvenSplits(conf, file, SPLIT_LENGTH));
  }

  private Path write(byte[] lzop) throws IOException {
    return Files.write(directory.resolve("x.lzo"), lzop);
  }

  private static final class OwnReaderFormat extends DeprecatedLzoTextInputFormat {
    @Override
    public RecordReader<LongWritable, Text> getRecordReader(
        InputSplit split, JobConf job, Reporter reporter) {
      throw new UnsupportedOperationException();
    }

    /** Calls {@code isSplitable} before any listing or configuration. */
    boolean checkSplittable(FileSystem fs, Path file) {
      return isSplitable(fs, Input.toHadoopPath(file));
    }
  }

  static final class PrefixedCodec extends LzopCodec {
    @Override
    public CompressionInputStream createInputStream(InputStream in) throws IOException {
      IOUtils.skipFully(in, "prefix".length());
      return super.createInputStream(in);
    }
  }
}
