package com.hadoop.compression.jvm;

import static com.hadoop.compression.jvm.TestData.TEXT;

import com.hadoop.compression.jvm.Operation.Action;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.hadoop.io.compress.Compressor;
import org.apache.hadoop.io.compress.Decompressor;

/** Single blocks through Hadoop's Compressor and Decompressor interfaces. */
final class BlockOperations {
  private BlockOperations() {}

  /** {@code errorPhrase} is expected in the exception for a truncated block. */
  static List<Operation> list(
      String name,
      Callable<Compressor> compressors,
      Callable<Decompressor> decompressors,
      String errorPhrase)
      throws Exception {
    byte[] block = getBlock(name, compressors);
    byte[] truncated = TestData.dropSecondHalf(block);
    List<Operation> operations = new ArrayList<>();
    operations.add(
        new Operation(
            name + ": compress a block",
            () -> prepareRoundTrip(compressors.call(), decompressors.call(), TEXT)));
    operations.add(
        new Operation(
            name + ": decompress a block",
            () -> prepareDecompression(decompressors.call(), block)));
    operations.add(
        new Operation(
            name + ": decompress a truncated block",
            () ->
                Operation.expectIoException(
                    errorPhrase, prepareDecompression(decompressors.call(), truncated)::run)));
    return operations;
  }

  /** Returns {@link TestData#TEXT} as one compressed block. */
  static byte[] getBlock(String name, Callable<Compressor> compressors) throws Exception {
    return TestData.getCompressed(
        name,
        () -> {
          byte[] output = new byte[2 * TEXT.length];
          return Arrays.copyOf(output, compress(compressors.call(), TEXT, output));
        });
  }

  static Action prepareRoundTrip(Compressor compressor, Decompressor decompressor, byte[] data) {
    byte[] block = new byte[data.length + data.length / 4];
    byte[] output = new byte[data.length + 1];
    return () -> {
      decompressor.setInput(block, 0, compress(compressor, data, block));
      return TestData.isEqual(data, output, decompressor.decompress(output, 0, output.length));
    };
  }

  static Action prepareDecompression(Decompressor decompressor, byte[] block) {
    byte[] output = new byte[TEXT.length + 1];
    return () -> {
      decompressor.setInput(block, 0, block.length);
      return TestData.isEqual(TEXT, output, decompressor.decompress(output, 0, output.length));
    };
  }

  private static int compress(Compressor compressor, byte[] data, byte[] output)
      throws IOException {
    compressor.setInput(data, 0, data.length);
    compressor.finish();
    return compressor.compress(output, 0, output.length);
  }
}
