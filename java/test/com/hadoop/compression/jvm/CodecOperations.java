package com.hadoop.compression.jvm;

import static com.hadoop.compression.jvm.TestData.RECORD;
import static com.hadoop.compression.jvm.TestData.TEXT;

import com.hadoop.compression.jvm.Operation.Action;
import com.hadoop.compression.testing.Samples;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.DirectDecompressionCodec;
import org.apache.hadoop.io.compress.DirectDecompressor;

/** Our jar's codecs: streams, salvage, and the block interfaces. */
final class CodecOperations {
  static final String LZOP = "com.hadoop.compression.lzo.LzopCodec";
  static final String LZO = "com.hadoop.compression.lzo.LzoCodec";
  static final String SNAPPY = "com.hadoop.compression.snappy.FastSnappyCodec";

  private static final int BUFFER_SIZE = 32 << 10;

  private CodecOperations() {}

  static List<Operation> list(LibraryClassLoader loader) throws Exception {
    List<Operation> operations = new ArrayList<>();
    for (String name : new String[] {LZOP, LZO, SNAPPY}) {
      CompressionCodec codec = createCodec(loader, name, createConfiguration(BUFFER_SIZE));
      for (byte[] data : new byte[][] {TEXT, RECORD}) {
        String subject = name + ", " + data.length + " bytes: ";
        byte[] stream = TestData.getCompressed(subject, () -> compress(codec, data));
        operations.add(new Operation(subject + "write", () -> prepareWrite(codec, data)));
        operations.add(new Operation(subject + "read", () -> prepareRead(codec, stream, data)));
        if (name.equals(LZOP)) {
          operations.add(
              new Operation(
                  subject + "read a corrupt block",
                  () ->
                      Operation.expectIoException(
                          "at byte", prepareRead(codec, corruptLastBlock(stream), data)::run)));
        }
      }
    }
    operations.add(createSalvageOperation(loader));

    CompressionCodec lzo = createCodec(loader, LZO, createConfiguration(256 << 10));
    operations.addAll(
        BlockOperations.list(LZO, lzo::createCompressor, lzo::createDecompressor, ""));
    CompressionCodec snappy = createCodec(loader, SNAPPY, createConfiguration(256 << 10));
    byte[] block = BlockOperations.getBlock(SNAPPY, snappy::createCompressor);
    operations.add(new Operation("direct decompression", () -> prepareDirectRead(snappy, block)));
    return operations;
  }

  static Configuration createConfiguration(int bufferSize) {
    Configuration conf = new Configuration(false);
    conf.setClassLoader(CodecOperations.class.getClassLoader());
    conf.setInt("io.compression.codec.lzo.buffersize", bufferSize);
    conf.setInt("io.compression.codec.snappy.buffersize", bufferSize);
    return conf;
  }

  /** Avoids ReflectionUtils, whose cache would keep {@code loader} reachable. */
  static CompressionCodec createCodec(LibraryClassLoader loader, String name, Configuration conf)
      throws Exception {
    CompressionCodec codec = loader.createInstance(CompressionCodec.class, name);
    ((Configurable) codec).setConf(conf);
    return codec;
  }

  /** Avoids CodecPool, which would keep the codec's class loader reachable. */
  static byte[] compress(CompressionCodec codec, byte[] data) throws IOException {
    ByteArrayOutputStream sink = new ByteArrayOutputStream();
    try (OutputStream out = codec.createOutputStream(sink, codec.createCompressor())) {
      out.write(data);
    }
    return sink.toByteArray();
  }

  /** The last four bytes of an lzop file are its end marker. */
  private static byte[] corruptLastBlock(byte[] lzopFile) {
    return Samples.flipBit(lzopFile, lzopFile.length - 10, 0);
  }

  private static Action prepareWrite(CompressionCodec codec, byte[] data) throws IOException {
    ByteArrayOutputStream sink = new ByteArrayOutputStream(data.length);
    OutputStream out = codec.createOutputStream(sink, codec.createCompressor());
    return () -> {
      out.write(data);
      out.close();
      return prepareRead(codec, sink.toByteArray(), data).run();
    };
  }

  private static Action prepareRead(CompressionCodec codec, byte[] stream, byte[] expected)
      throws IOException {
    InputStream in =
        codec.createInputStream(new ByteArrayInputStream(stream), codec.createDecompressor());
    byte[] output = new byte[expected.length + 1];
    return () -> {
      int length = 0;
      for (int count; (count = in.read(output, length, output.length - length)) > 0; ) {
        length += count;
      }
      in.close();
      return TestData.isEqual(expected, output, length);
    };
  }

  /** Reads a file of two members, of which the second is corrupt. */
  private static Operation createSalvageOperation(LibraryClassLoader loader) throws Exception {
    Configuration conf = createConfiguration(BUFFER_SIZE);
    conf.setBoolean("io.compression.codec.lzo.salvage", true);
    CompressionCodec codec = createCodec(loader, LZOP, conf);
    byte[] lines = Samples.generateLines(100);
    byte[] member = TestData.getCompressed("salvage", () -> compress(codec, lines));
    byte[] file = Samples.concat(member, corruptLastBlock(member));
    return new Operation("salvage", () -> prepareRead(codec, file, lines));
  }

  private static Action prepareDirectRead(CompressionCodec codec, byte[] block) {
    DirectDecompressor decompressor = ((DirectDecompressionCodec) codec).createDirectDecompressor();
    ByteBuffer input = TestData.copyToDirectBuffer(block);
    ByteBuffer output = ByteBuffer.allocateDirect(TEXT.length);
    return () -> {
      decompressor.decompress(input, output);
      return output.flip().equals(ByteBuffer.wrap(TEXT));
    };
  }
}
