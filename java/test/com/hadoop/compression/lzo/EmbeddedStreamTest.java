package com.hadoop.compression.lzo;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hadoop.compression.internal.CorruptInputException;
import com.hadoop.compression.testing.ForeignWriter;
import com.hadoop.compression.testing.Format;
import com.hadoop.compression.testing.Samples;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.mapred.IFile;
import org.apache.hadoop.mapred.IFileOutputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Inside a SequenceFile or the shuffle, another container than the codec's own is corruption. */
class EmbeddedStreamTest {
  private static final String VALUE = "one value, one value, one value";

  /** A serialized {@link Text}, which is also a key length and a key. */
  private static final byte[] SERIALIZED_VALUE = Samples.utf8((char) VALUE.length() + VALUE);

  /** The lengths of an empty key and of the value, the value, and the end marker. */
  private static final byte[] IFILE_RECORDS =
      Samples.concat(new byte[1], SERIALIZED_VALUE, new byte[] {-1, -1});

  private final Configuration conf = Format.createConf();
  @TempDir File directory;

  @ParameterizedTest
  @EnumSource
  void sequenceFileRejectsOtherContainers(Format format) throws IOException {
    for (ForeignWriter writer : ForeignWriter.values()) {
      byte[] value = writer.compress(SERIALIZED_VALUE);
      if (writer.format != format) {
        assertThrows(
            CorruptInputException.class, () -> readFromSequenceFile(format, value), writer.name());
      } else if (format != Format.LZOP) { // An lzop segment has no header.
        assertEquals(VALUE, readFromSequenceFile(format, value));
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void shuffleRejectsOtherContainers(Format format) throws IOException {
    for (ForeignWriter writer : ForeignWriter.values()) {
      byte[] segment = writer.compress(IFILE_RECORDS);
      if (writer.format == format) {
        assertEquals(VALUE, readFromIFile(format, segment));
      } else {
        assertThrows(
            CorruptInputException.class, () -> readFromIFile(format, segment), writer.name());
      }
    }
  }

  private String readFromSequenceFile(Format format, byte[] compressedValue) throws IOException {
    CompressionCodec codec = format.createCodec(conf);
    try (SequenceFile.Writer writer =
        SequenceFile.createWriter(
            conf,
            SequenceFile.Writer.file(getPath()),
            SequenceFile.Writer.keyClass(NullWritable.class),
            SequenceFile.Writer.valueClass(Text.class),
            SequenceFile.Writer.compression(SequenceFile.CompressionType.RECORD, codec))) {
      writer.appendRaw(new byte[0], 0, 0, new CompressedValue(compressedValue));
    }
    try (SequenceFile.Reader reader =
        new SequenceFile.Reader(conf, SequenceFile.Reader.file(getPath()))) {
      Text value = new Text();
      assertTrue(reader.next(NullWritable.get(), value));
      return value.toString();
    }
  }

  private String readFromIFile(Format format, byte[] segment) throws IOException {
    FileSystem fs = FileSystem.getLocal(conf);
    try (OutputStream out = new IFileOutputStream(fs.create(getPath()))) {
      out.write(segment);
    }
    try (FSDataInputStream in = fs.open(getPath())) {
      long length = fs.getFileStatus(getPath()).getLen();
      IFile.Reader<Text, Text> reader =
          new IFile.Reader<>(conf, in, length, format.createCodec(conf), null);
      DataInputBuffer value = new DataInputBuffer();
      assertTrue(reader.nextRawKey(new DataInputBuffer()));
      reader.nextRawValue(value);
      return new String(value.getData(), 0, value.getLength(), StandardCharsets.UTF_8);
    }
  }

  private Path getPath() {
    return new Path(new File(directory, "data").toURI());
  }

  private static final class CompressedValue implements SequenceFile.ValueBytes {
    private final byte[] bytes;

    CompressedValue(byte[] bytes) {
      this.bytes = bytes;
    }

    @Override
    public void writeUncompressedBytes(DataOutputStream out) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void writeCompressedBytes(DataOutputStream out) throws IOException {
      out.write(bytes);
    }

    @Override
    public int getSize() {
      return bytes.length;
    }
  }
}
