package com.hadoop.compression.bench;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;
import org.apache.hadoop.io.compress.Compressor;
import org.apache.hadoop.io.compress.Decompressor;
import org.xerial.snappy.Snappy;

/** libgplcompression.so without our jar, compared with liblzo2, libsnappy and snappy-java. */
final class LibraryBench {
  private static final int BLOCK_LENGTH = 256 << 10;
  private static final int LZO1X_1 = 34;
  private static final int LZO1X_SAFE = 13;
  private static final Path LIBRARY_DIRECTORY = Paths.get(System.getProperty("java.library.path"));
  private static final String LIBRARY_FILE =
      LIBRARY_DIRECTORY.resolve("libgplcompression.so").toAbsolutePath().toString();
  private static final byte[] OUTPUT_BUFFER = new byte[2 * BLOCK_LENGTH];

  private LibraryBench() {}

  /** Every decoder reads the baseline encoder's output. */
  static void run(Corpus corpus) throws Exception {
    BlockFunction lzoCompress = Liblzo2.createCompressor(BLOCK_LENGTH);
    BlockFunction lzoDecompress =
        new BlockFunction(Liblzo2.NAME, "lzo1x_decompress_safe", BLOCK_LENGTH);
    BlockFunction snappyCompress =
        new BlockFunction("libsnappy.so.1", "snappy_compress", BLOCK_LENGTH);
    BlockFunction snappyDecompress =
        new BlockFunction("libsnappy.so.1", "snappy_uncompress", BLOCK_LENGTH);
    BlockFunction.BlockSource uncompressedBlocks = lzoCompress::splitIntoBlocks;

    Comparison comparison = new Comparison("The C API, on blocks of 256 KiB", corpus.files);
    compareFunction(comparison, "hlzo_lzo1x_compress", "liblzo2", lzoCompress, uncompressedBlocks);
    compareFunction(
        comparison, "hlzo_lzo1x_decompress", "liblzo2", lzoDecompress, lzoCompress::compressBlocks);
    compareFunction(
        comparison, "hlzo_snappy_compress", "libsnappy", snappyCompress, uncompressedBlocks);
    compareFunction(
        comparison,
        "hlzo_snappy_decompress",
        "libsnappy",
        snappyDecompress,
        snappyCompress::compressBlocks);
    comparison.measureRow(
        "hlzo_snappy_compress / snappy-java",
        new BlockFunction(LIBRARY_FILE, "hlzo_snappy_compress", BLOCK_LENGTH)
            .createImplementation(uncompressedBlocks),
        forEachBlock(
            uncompressedBlocks,
            block -> Snappy.compress(block, 0, block.length, OUTPUT_BUFFER, 0)));
    comparison.measureRow(
        "hlzo_snappy_decompress / snappy-java",
        new BlockFunction(LIBRARY_FILE, "hlzo_snappy_decompress", BLOCK_LENGTH)
            .createImplementation(snappyCompress::compressBlocks),
        forEachBlock(
            snappyCompress::compressBlocks,
            block -> Snappy.uncompress(block, 0, block.length, OUTPUT_BUFFER, 0)));

    comparison =
        new Comparison(
            "Library-only mode, with the jar's copies, against bare liblzo2", corpus.files);
    try (URLClassLoader stubLoader = new StubClassLoader()) {
      Compressor compressor = (Compressor) instantiateStub(stubLoader, "LzoCompressor", LZO1X_1);
      comparison.measureRow(
          "LzoCompressor",
          forEachBlock(
              uncompressedBlocks,
              block -> {
                compressor.reset();
                compressor.setInput(block, 0, block.length);
                compressor.compress(OUTPUT_BUFFER, 0, OUTPUT_BUFFER.length);
              }),
          lzoCompress.createImplementation(uncompressedBlocks));
      Decompressor decompressor =
          (Decompressor) instantiateStub(stubLoader, "LzoDecompressor", LZO1X_SAFE);
      comparison.measureRow(
          "LzoDecompressor",
          forEachBlock(
              lzoCompress::compressBlocks,
              block -> {
                decompressor.setInput(block, 0, block.length);
                decompressor.decompress(OUTPUT_BUFFER, 0, OUTPUT_BUFFER.length);
              }),
          lzoDecompress.createImplementation(lzoCompress::compressBlocks));
    }
  }

  private static void compareFunction(
      Comparison comparison,
      String function,
      String baselineName,
      BlockFunction baseline,
      BlockFunction.BlockSource blocks)
      throws Exception {
    comparison.measureRow(
        function + " / " + baselineName,
        new BlockFunction(LIBRARY_FILE, function, BLOCK_LENGTH).createImplementation(blocks),
        baseline.createImplementation(blocks));
  }

  private static Object instantiateStub(ClassLoader stubLoader, String name, int strategy)
      throws ReflectiveOperationException {
    Class<?> type = stubLoader.loadClass("com.hadoop.compression.lzo." + name);
    return type.getConstructor(int.class, int.class).newInstance(strategy, BLOCK_LENGTH);
  }

  private interface BlockCallback {
    void accept(byte[] block) throws IOException;
  }

  private static Comparison.Implementation forEachBlock(
      BlockFunction.BlockSource blocks, BlockCallback callback) {
    return uncompressed -> {
      List<byte[]> inputs = blocks.createBlocks(uncompressed);
      return () -> {
        for (byte[] input : inputs) {
          callback.accept(input);
        }
        return null;
      };
    };
  }

  /** Loads the stubs of hadoop-lzo's classes instead of the classes in our jar. */
  private static final class StubClassLoader extends URLClassLoader {
    /** A JVM binds a file to one class loader only, and our jar has loaded the original. */
    private final File library = File.createTempFile("libgplcompression", ".so");

    StubClassLoader() throws IOException {
      super(new URL[] {Paths.get(System.getProperty("stubs.dir"), "0.4.19").toUri().toURL()});
      library.deleteOnExit();
      Files.copy(Paths.get(LIBRARY_FILE), library.toPath(), REPLACE_EXISTING);
    }

    @Override
    public Class<?> loadClass(String name) throws ClassNotFoundException {
      return name.startsWith("com.hadoop.") ? findClass(name) : super.loadClass(name);
    }

    @Override
    protected String findLibrary(String name) {
      return library.toString();
    }
  }
}
