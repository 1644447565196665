package com.hadoop.compression.lzo;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.hadoop.compression.testing.Format;
import com.hadoop.compression.testing.Frames;
import com.hadoop.compression.testing.Streams;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.SequenceFile;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads the files that release 0.1.0 wrote. */
class ReleasedFilesTest {
  private static final File DIRECTORY =
      new File(new File(System.getProperty("golden.dir")).getParentFile(), "released/0.1.0");

  @ParameterizedTest
  @CsvSource({
    "LZOP,closed.lzo,1",
    "LZOP,finished.lzo,1",
    "LZOP,hlzo.lzo,1",
    "LZOP,hlzo-9.lzo,1",
    "LZOP,hlzo-20-copies.lzo,20",
    "LZO_DEFLATE,closed.lzo_deflate,1",
    "LZO_DEFLATE,finished.lzo_deflate,1",
    "LZO_DEFLATE,hlzo.lzo_deflate,1",
    "LZO_DEFLATE,hlzo-9.lzo_deflate,1",
    "SNAPPY,closed.snappy,1",
    "SNAPPY,finished.snappy,1",
    "SNAPPY,hlzo.snappy,1"
  })
  void readsStream(Format format, String name, int copyCount) throws IOException {
    ByteArrayOutputStream expected = new ByteArrayOutputStream();
    for (int copy = 0; copy < copyCount; copy++) {
      expected.write(readFile("rows.txt"));
    }
    assertArrayEquals(
        expected.toByteArray(), Streams.decompress(format.createCodec(), readFile(name)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "record-lzo.seq",
        "record-lzo_deflate.seq",
        "record-snappy.seq",
        "block-lzo.seq",
        "block-lzo_deflate.seq",
        "block-snappy.seq"
      })
  void readsSequenceFile(String name) throws IOException {
    ByteArrayOutputStream values = new ByteArrayOutputStream();
    try (SequenceFile.Reader reader =
        new SequenceFile.Reader(Format.createConf(), SequenceFile.Reader.file(getPath(name)))) {
      IntWritable key = new IntWritable();
      BytesWritable value = new BytesWritable();
      for (int expectedKey = 0; reader.next(key, value); expectedKey++) {
        assertEquals(expectedKey, key.get());
        values.write(value.copyBytes());
      }
    }
    assertArrayEquals(readFile("rows.txt"), values.toByteArray());
  }

  @ParameterizedTest
  @ValueSource(strings = {"closed.lzo", "hlzo.lzo"})
  void readsIndex(String name) throws IOException {
    LzoIndex index = LzoIndex.readIndex(FileSystem.getLocal(Format.createConf()), getPath(name));
    List<Frames.Frame> frames = Frames.parse(Format.LZOP, readFile(name));
    assertEquals(5, index.getNumberOfBlocks());
    for (int block = 0; block < index.getNumberOfBlocks(); block++) {
      assertEquals(frames.get(block).offset, index.getPosition(block));
    }
  }

  private static byte[] readFile(String name) throws IOException {
    return Files.readAllBytes(new File(DIRECTORY, name).toPath());
  }

  private static Path getPath(String name) {
    return new Path(new File(DIRECTORY, name).toURI());
  }
}
