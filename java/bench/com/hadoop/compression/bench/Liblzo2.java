package com.hadoop.compression.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The system's liblzo2 and lzop, as baselines. */
final class Liblzo2 {
  static final String NAME = "liblzo2.so.2";

  private Liblzo2() {}

  static BlockFunction createCompressor(int blockLength) {
    return new BlockFunction(NAME, "lzo1x_1_compress", blockLength);
  }

  /** Compresses blocks in native memory, with no framing, checksum or copy. */
  static Comparison.Implementation createCompressionBaseline(int blockLength) {
    BlockFunction compressor = createCompressor(blockLength);
    return compressor.createImplementation(compressor::splitIntoBlocks);
  }

  /** Compresses with the {@code lzop} command, which writes Adler-32 checksums. */
  static byte[] compressWithLzop(byte[] uncompressed) throws IOException, InterruptedException {
    Path input = Files.write(Files.createTempFile("bench", ""), uncompressed);
    Path output = Files.createTempFile("bench", ".lzo");
    try {
      Process lzop =
          new ProcessBuilder("lzop")
              .redirectInput(input.toFile())
              .redirectOutput(output.toFile())
              .start();
      if (lzop.waitFor() != 0) {
        throw new IOException("lzop exited with status " + lzop.exitValue());
      }
      return Files.readAllBytes(output);
    } finally {
      Files.delete(input);
      Files.delete(output);
    }
  }
}
