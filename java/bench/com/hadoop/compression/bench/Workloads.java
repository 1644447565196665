package com.hadoop.compression.bench;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.compress.CodecPool;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.Compressor;
import org.apache.hadoop.io.compress.Decompressor;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * The access patterns of a codec. Each {@link IsolatedCodec} loads its own copy of this class, so
 * its public methods use only JDK types.
 */
public final class Workloads {
  private static final int VALUE_LENGTH = 100;
  private static final int PAGE_LENGTH = 1024;

  private final Configuration conf = new Configuration();
  private final CompressionCodec codec;
  private final MemoryFile.Sink sink = new MemoryFile.Sink();
  private final byte[] buffer = new byte[64 << 10];

  /** Creates a {@code codecClass} with buffers of {@code bufferSize} bytes. */
  public Workloads(String codecClass, int bufferSize) throws ClassNotFoundException {
    conf.setClassLoader(getClass().getClassLoader());
    conf.setInt("io.compression.codec.lzo.buffersize", bufferSize);
    conf.setInt("io.compression.codec.snappy.buffersize", bufferSize);
    codec = (CompressionCodec) ReflectionUtils.newInstance(conf.getClassByName(codecClass), conf);
  }

  /** Returns a task that compresses {@code uncompressed}; {@link #getOutput} has the result. */
  public Callable<Object> createWriteTask(String accessPattern, byte[] uncompressed) {
    return () -> {
      sink.reset();
      switch (accessPattern) {
        case "records":
          writeRecords(uncompressed);
          break;
        case "pages":
          writePages(uncompressed);
          break;
        default:
          writeStream(uncompressed, 0, uncompressed.length, Integer.parseInt(accessPattern));
      }
      return null;
    };
  }

  /** Returns the output of the last write task. */
  public byte[] getOutput() {
    return sink.toByteArray();
  }

  /**
   * Returns a task that decompresses {@code compressed} and expects {@code expectedLength} bytes.
   */
  public Callable<Object> createReadTask(
      String accessPattern, byte[] compressed, int expectedLength) {
    return () -> {
      long byteCount;
      switch (accessPattern) {
        case "records":
          byteCount = readRecords(compressed);
          break;
        case "pages":
          byteCount = readPages(compressed);
          break;
        default:
          byteCount =
              readStream(new ByteArrayInputStream(compressed), Integer.parseInt(accessPattern));
      }
      if (byteCount != expectedLength) {
        throw new IOException(codec + " read " + byteCount + " bytes, expected " + expectedLength);
      }
      return null;
    };
  }

  private void writeStream(byte[] uncompressed, int start, int end, int callLength)
      throws IOException {
    Compressor compressor = CodecPool.getCompressor(codec, conf);
    try (OutputStream out = codec.createOutputStream(sink, compressor)) {
      if (callLength == 1) {
        for (int offset = start; offset < end; offset++) {
          out.write(uncompressed[offset]);
        }
      } else {
        for (int offset = start; offset < end; offset += callLength) {
          out.write(uncompressed, offset, Math.min(callLength, end - offset));
        }
      }
    } finally {
      CodecPool.returnCompressor(compressor);
    }
  }

  private long readStream(InputStream source, int callLength) throws IOException {
    Decompressor decompressor = CodecPool.getDecompressor(codec);
    long byteCount = 0;
    try (InputStream in = codec.createInputStream(source, decompressor)) {
      if (callLength == 1) {
        while (in.read() >= 0) {
          byteCount++;
        }
      } else {
        for (int readLength; (readLength = in.read(buffer, 0, callLength)) >= 0; ) {
          byteCount += readLength;
        }
      }
    } finally {
      CodecPool.returnDecompressor(decompressor);
    }
    return byteCount;
  }

  /** As Parquet does: one compressor, and a stream for each page. Each page has a length prefix. */
  private void writePages(byte[] uncompressed) throws IOException {
    Compressor compressor = CodecPool.getCompressor(codec, conf);
    for (int offset = 0; offset < uncompressed.length; offset += PAGE_LENGTH) {
      compressor.reset();
      int lengthOffset = sink.reserveLengthPrefix();
      try (OutputStream out = codec.createOutputStream(sink, compressor)) {
        out.write(uncompressed, offset, Math.min(PAGE_LENGTH, uncompressed.length - offset));
      }
      sink.writeLengthPrefix(lengthOffset);
    }
    CodecPool.returnCompressor(compressor);
  }

  private long readPages(byte[] compressed) throws IOException {
    Decompressor decompressor = CodecPool.getDecompressor(codec);
    DataInputBuffer pages = new DataInputBuffer();
    pages.reset(compressed, compressed.length);
    long byteCount = 0;
    while (pages.getPosition() < compressed.length) {
      int length = pages.readInt();
      decompressor.reset();
      InputStream page = new ByteArrayInputStream(compressed, pages.getPosition(), length);
      byteCount += codec.createInputStream(page, decompressor).read(buffer, 0, PAGE_LENGTH);
      pages.skipBytes(length);
    }
    CodecPool.returnDecompressor(decompressor);
    return byteCount;
  }

  private void writeRecords(byte[] uncompressed) throws IOException {
    BytesWritable value = new BytesWritable();
    try (SequenceFile.Writer writer =
        SequenceFile.createWriter(
            conf,
            SequenceFile.Writer.stream(new FSDataOutputStream(sink, null)),
            SequenceFile.Writer.keyClass(NullWritable.class),
            SequenceFile.Writer.valueClass(BytesWritable.class),
            SequenceFile.Writer.compression(SequenceFile.CompressionType.RECORD, codec))) {
      for (int offset = 0; offset < uncompressed.length; offset += VALUE_LENGTH) {
        value.set(uncompressed, offset, Math.min(VALUE_LENGTH, uncompressed.length - offset));
        writer.append(NullWritable.get(), value);
      }
    }
  }

  private long readRecords(byte[] compressed) throws IOException {
    BytesWritable value = new BytesWritable();
    long byteCount = 0;
    try (SequenceFile.Reader reader =
        new SequenceFile.Reader(
            conf,
            SequenceFile.Reader.stream(new FSDataInputStream(new MemoryFile.Source(compressed))),
            SequenceFile.Reader.length(compressed.length))) {
      while (reader.next(NullWritable.get(), value)) {
        byteCount += value.getLength();
      }
    }
    return byteCount;
  }
}
