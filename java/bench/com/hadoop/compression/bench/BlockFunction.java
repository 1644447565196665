package com.hadoop.compression.bench;

import com.sun.jna.Function;
import com.sun.jna.Memory;
import com.sun.jna.ptr.LongByReference;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A C function that takes an input, its length, an output, a pointer to its length and optionally
 * work memory. It runs on native memory, with no framing, checksum or copy.
 */
final class BlockFunction {
  private static final int WORK_MEMORY_LENGTH = 128 << 10;

  private final Function function;
  private final int blockLength;
  private final Memory workMemory = new Memory(WORK_MEMORY_LENGTH);
  private final Memory output;
  private final LongByReference outputLength = new LongByReference();

  BlockFunction(String library, String name, int blockLength) {
    function = Function.getFunction(library, name);
    this.blockLength = blockLength;
    output = new Memory(2L * blockLength);
  }

  /** Converts a file into the input blocks of a comparison. */
  interface BlockSource {
    List<byte[]> createBlocks(byte[] uncompressed) throws IOException;
  }

  /** Splits {@code uncompressed} into blocks of {@code blockLength} bytes. */
  List<byte[]> splitIntoBlocks(byte[] uncompressed) {
    List<byte[]> blocks = new ArrayList<>();
    for (int offset = 0; offset < uncompressed.length; offset += blockLength) {
      blocks.add(
          Arrays.copyOfRange(
              uncompressed, offset, Math.min(uncompressed.length, offset + blockLength)));
    }
    return blocks;
  }

  /** Compresses each block of {@code uncompressed} with this function. */
  List<byte[]> compressBlocks(byte[] uncompressed) throws IOException {
    List<byte[]> compressedBlocks = new ArrayList<>();
    for (byte[] block : splitIntoBlocks(uncompressed)) {
      compressedBlocks.add(output.getByteArray(0, call(copyToNativeMemory(block))));
    }
    return compressedBlocks;
  }

  Comparison.Implementation createImplementation(BlockSource source) {
    return uncompressed -> {
      Memory[] inputs =
          source.createBlocks(uncompressed).stream()
              .map(BlockFunction::copyToNativeMemory)
              .toArray(Memory[]::new);
      return () -> {
        for (Memory input : inputs) {
          call(input);
        }
        return null;
      };
    };
  }

  private int call(Memory input) throws IOException {
    outputLength.setValue(output.size());
    int status =
        function.invokeInt(new Object[] {input, input.size(), output, outputLength, workMemory});
    if (status != 0) {
      throw new IOException(function.getName() + " returned " + status);
    }
    return (int) outputLength.getValue();
  }

  private static Memory copyToNativeMemory(byte[] bytes) {
    Memory memory = new Memory(bytes.length);
    memory.write(0, bytes, 0, bytes.length);
    return memory;
  }
}
