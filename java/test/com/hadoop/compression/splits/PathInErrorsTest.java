package com.hadoop.compression.splits;

import static com.hadoop.compression.testing.Streams.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hadoop.compression.internal.CorruptInputException;
import com.hadoop.compression.internal.file.SourceFiles;
import com.hadoop.compression.internal.stream.Salvage;
import com.hadoop.compression.snappy.FastSnappyCodec;
import com.hadoop.compression.testing.Format;
import com.hadoop.compression.testing.Samples;
import com.hadoop.compression.testing.Streams;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FsShell;
import org.apache.hadoop.mapred.JobConf;
import org.apache.log4j.Logger;
import org.apache.log4j.SimpleLayout;
import org.apache.log4j.WriterAppender;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Errors and salvage warnings name the file, although Hadoop passes a codec only a stream. */
class PathInErrorsTest {
  private final JobConf conf = Input.createConf();
  @TempDir Path directory;

  @ParameterizedTest
  @EnumSource
  void errorNamesFileOnceThroughEveryInputFormat(Format format) throws Exception {
    Path file = writeTruncated(format);
    for (boolean splittable : new boolean[] {true, false}) {
      if (!splittable) {
        conf.set("io.compression.codecs", FastSnappyCodec.class.getName());
      }
      for (Input input : Input.values()) {
        String message =
            assertThrows(IOException.class, () -> input.readPlannedSplits(conf, file, 3000))
                .getMessage();
        assertEquals(1, message.split(file + ": ", -1).length - 1, message);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void headerErrorNamesFile(Input input) throws Exception {
    Path file =
        Files.write(
            directory.resolve("x.lzo"), Samples.flipBit(TestFileBuilder.buildHeader(1), 20, 0));
    assertFails(() -> input.readEvenSplits(conf, file, 99), file + ": ");
    conf.unset("io.compression.codecs");
    assertFails(() -> input.readEvenSplits(conf, file, 99), file + ": ");
  }

  @ParameterizedTest
  @EnumSource
  void salvageWarningNamesFile(Input input) throws Exception {
    conf.setBoolean(Salvage.KEY, true);
    Path file = writeTruncated(Format.LZOP);
    StringWriter log = new StringWriter();
    WriterAppender appender = new WriterAppender(new SimpleLayout(), log);
    Logger.getLogger(Salvage.class).addAppender(appender);
    try {
      input.readPlannedSplits(conf, file, 3000);
    } finally {
      Logger.getLogger(Salvage.class).removeAppender(appender);
    }
    assertTrue(log.toString().contains(file + ": Salvage skipped"), log.toString());
  }

  @Test
  void shellErrorNamesFile() throws Exception {
    byte[] compressed = Format.LZOP.compress(Samples.generateLines(10), 8192);
    Path file = Files.write(directory.resolve("x.lzo"), Arrays.copyOf(compressed, 60));
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    PrintStream originalErr = System.err;
    System.setErr(new PrintStream(errors, true));
    try {
      assertEquals(1, new FsShell(conf).run(new String[] {"-text", file.toString()}));
    } finally {
      System.setErr(originalErr);
    }
    assertTrue(errors.toString().contains(file + ": at byte"), errors.toString());
  }

  @Test
  void errorNamesFileOfRawLocalFileSystem() throws Exception {
    Path file = writeTruncated(Format.LZOP);
    InputStream in = FileSystem.getLocal(conf).getRaw().open(Input.toHadoopPath(file));
    assertFails(
        () -> Streams.readAll(Format.LZOP.createCodec().createInputStream(in)), file + ": ");
  }

  @Test
  void messageHasNoTextOfUnknownStream() throws Exception {
    InputStream in =
        new ByteArrayInputStream(Files.readAllBytes(writeTruncated(Format.LZOP))) {
          @Override
          public String toString() {
            return "token=secret";
          }
        };
    String message =
        assertThrows(
                IOException.class,
                () -> Streams.readAll(Format.LZOP.createCodec().createInputStream(in)))
            .getMessage();
    assertTrue(message.startsWith("at byte"), message);
    assertFalse(message.contains("secret"), message);
  }

  @Test
  void passwordIsRemovedFromPath() {
    org.apache.hadoop.fs.Path path = new org.apache.hadoop.fs.Path("s3a://key:secret@bucket/x.lzo");
    assertEquals(
        "s3a://bucket/x.lzo: cause",
        SourceFiles.addPath(path, new CorruptInputException("cause")).getMessage());
  }

  private Path writeTruncated(Format format) throws IOException {
    byte[] compressed = format.compress(Samples.generateLines(3000), 8192);
    return Files.write(
        directory.resolve("x" + format.createCodec().getDefaultExtension()),
        Arrays.copyOf(compressed, compressed.length - 20));
  }
}
