package com.hadoop.compression.lzo;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hadoop.compression.snappy.FramedSnappyCodec;
import com.hadoop.compression.testing.Format;
import com.hadoop.compression.testing.Samples;
import com.hadoop.compression.testing.Streams;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionInputStream;
import org.apache.hadoop.io.compress.CompressionOutputStream;
import org.apache.hadoop.util.ReflectionUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SequenceFileTest {
  private static final CompressionType[] TYPES = {CompressionType.RECORD, CompressionType.BLOCK};

  private final Configuration conf = Format.createConf("io.seqfile.compress.blocksize", "100000");
  @TempDir File directory;

  @ParameterizedTest
  @EnumSource
  void readsBackWhatItWrites(Format format) throws IOException {
    roundTrip(format.createCodec(conf));
  }

  @Test
  void framedSnappyReadsBackWhatItWrites() throws IOException {
    roundTrip(ReflectionUtils.newInstance(FramedSnappyCodec.class, conf));
  }

  @Test
  void deprecatedCodecNameWorks() throws Exception {
    Class<?> alias = Class.forName("org.apache.hadoop.io.compress.LzoCodec");
    roundTrip((CompressionCodec) ReflectionUtils.newInstance(alias, conf));
  }

  @ParameterizedTest
  @EnumSource
  void emptyValuesRoundTrip(Format format) throws IOException {
    for (CompressionType type : TYPES) {
      try (SequenceFile.Writer writer =
          createWriter(format.createCodec(conf), type, NullWritable.class)) {
        for (int key = 0; key < 100; key++) {
          writer.append(new IntWritable(key), NullWritable.get());
        }
      }
      try (SequenceFile.Reader reader =
          new SequenceFile.Reader(conf, SequenceFile.Reader.file(getPath()))) {
        int count = 0;
        for (IntWritable key = new IntWritable(); reader.next(key, NullWritable.get()); ) {
          assertEquals(count++, key.get());
        }
        assertEquals(100, count);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void rawValuesDecompress(Format format) throws IOException {
    try (SequenceFile.Writer writer =
        createWriter(format.createCodec(conf), CompressionType.RECORD, Text.class)) {
      for (int key = 0; key < 3; key++) {
        writer.append(new IntWritable(key), new Text("value " + key));
      }
    }
    try (SequenceFile.Reader reader =
        new SequenceFile.Reader(conf, SequenceFile.Reader.file(getPath()))) {
      SequenceFile.ValueBytes value = reader.createValueBytes();
      DataOutputBuffer all = new DataOutputBuffer();
      while (reader.nextRaw(new DataOutputBuffer(), value) >= 0) {
        value.writeUncompressedBytes(all);
      }
      assertArrayEquals(
          Samples.utf8("\7value 0\7value 1\7value 2"),
          Arrays.copyOf(all.getData(), all.getLength()));
    }
  }

  @ParameterizedTest
  @EnumSource
  void readsHeaderlessSegmentAfterResetLikeRcFile(Format format) throws IOException {
    for (byte[] uncompressed :
        new byte[][] {{1}, Samples.generateLines(10), Samples.generateLines(50_000)}) {
      ByteArrayOutputStream segment = new ByteArrayOutputStream();
      CompressionOutputStream out = format.createCodec(conf).createOutputStream(segment);
      segment.reset();
      out.resetState();
      out.write(uncompressed);
      out.finish();
      CompressionInputStream in =
          format
              .createCodec(conf)
              .createInputStream(new ByteArrayInputStream(segment.toByteArray()));
      in.resetState();
      assertArrayEquals(uncompressed, Streams.readAll(in));
    }
  }

  private void roundTrip(CompressionCodec codec) throws IOException {
    byte[] lines = Samples.generateLines(70_000);
    List<byte[]> values = new ArrayList<>();
    for (int length = 0; length < lines.length; length += 1 + length / 4) {
      values.add(Arrays.copyOf(lines, length));
      values.add(Samples.generateRandomBytes(length / 8, length));
    }
    for (CompressionType type : TYPES) {
      try (SequenceFile.Writer writer = createWriter(codec, type, BytesWritable.class)) {
        for (int key = 0; key < values.size(); key++) {
          writer.append(new IntWritable(key), new BytesWritable(values.get(key)));
        }
      }
      try (SequenceFile.Reader reader =
          new SequenceFile.Reader(conf, SequenceFile.Reader.file(getPath()))) {
        IntWritable key = new IntWritable();
        BytesWritable value = new BytesWritable();
        for (int expected = 0; expected < values.size(); expected++) {
          assertTrue(reader.next(key));
          assertEquals(expected, key.get());
          if (expected % 5 != 3) { // Readers may skip values.
            reader.getCurrentValue(value);
            assertArrayEquals(values.get(expected), value.copyBytes());
          }
        }
        assertFalse(reader.next(key));
      }
    }
  }

  private SequenceFile.Writer createWriter(
      CompressionCodec codec, CompressionType type, Class<?> valueClass) throws IOException {
    return SequenceFile.createWriter(
        conf,
        SequenceFile.Writer.file(getPath()),
        SequenceFile.Writer.keyClass(IntWritable.class),
        SequenceFile.Writer.valueClass(valueClass),
        SequenceFile.Writer.compression(type, codec));
  }

  private Path getPath() {
    return new Path(new File(directory, "data.seq").toURI());
  }
}
