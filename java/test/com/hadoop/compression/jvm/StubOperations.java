package com.hadoop.compression.jvm;

import com.hadoop.compression.testing.Samples;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.hadoop.io.compress.Compressor;
import org.apache.hadoop.io.compress.Decompressor;

/** The natives of hadoop-lzo's jar and of the hadoop-snappy add-on, through their stubs. */
final class StubOperations {
  static final String LZO_COMPRESSOR = "com.hadoop.compression.lzo.LzoCompressor";
  static final String LZO_DECOMPRESSOR = "com.hadoop.compression.lzo.LzoDecompressor";
  static final String SNAPPY_COMPRESSOR = "org.apache.hadoop.io.compress.snappy.SnappyCompressor";
  static final String SNAPPY_DECOMPRESSOR =
      "org.apache.hadoop.io.compress.snappy.SnappyDecompressor";

  private static final int LZO1 = 0;
  private static final int LZO1X_1 = 34;
  private static final int LZO1X = 12;
  private static final int BUFFER_SIZE = 96 << 10;
  private static final byte[] INCOMPRESSIBLE = Samples.generateRandomBytes(4096, 1);

  private StubOperations() {}

  /** Calls a stub's constructor with a buffer size. */
  private interface Factory<T> {
    T create(int bufferSize) throws Exception;
  }

  static List<Operation> listForLzo(LibraryClassLoader loader) throws Exception {
    Factory<Compressor> compressors =
        size -> loader.createInstance(Compressor.class, LZO_COMPRESSOR, LZO1X_1, size);
    Factory<Decompressor> decompressors =
        size -> loader.createInstance(Decompressor.class, LZO_DECOMPRESSOR, LZO1X, size);
    List<Operation> operations = list(LZO_COMPRESSOR, compressors, decompressors);
    byte[] block = BlockOperations.getBlock(LZO_COMPRESSOR, () -> compressors.create(BUFFER_SIZE));
    operations.add(
        new Operation(
            "library-only: decompress a block that exceeds both buffers",
            () -> BlockOperations.prepareDecompression(decompressors.create(1024), block)));
    Callable<?> unsupported =
        () -> loader.createInstance(Compressor.class, LZO_COMPRESSOR, LZO1, 1024);
    operations.add(
        new Operation(
            "library-only: select an unsupported strategy",
            () -> Operation.expectIoException("not supported", unsupported)));
    return operations;
  }

  static List<Operation> listForSnappy(LibraryClassLoader loader) throws Exception {
    return list(
        SNAPPY_COMPRESSOR,
        size -> loader.createInstance(Compressor.class, SNAPPY_COMPRESSOR, size),
        size -> loader.createInstance(Decompressor.class, SNAPPY_DECOMPRESSOR, size));
  }

  private static List<Operation> list(
      String name, Factory<Compressor> compressors, Factory<Decompressor> decompressors)
      throws Exception {
    List<Operation> operations =
        BlockOperations.list(
            name,
            () -> compressors.create(BUFFER_SIZE),
            () -> decompressors.create(BUFFER_SIZE),
            "corrupt");
    operations.add(
        new Operation(
            name + ": compress a block that outgrows the output buffer",
            () ->
                BlockOperations.prepareRoundTrip(
                    compressors.create(INCOMPRESSIBLE.length),
                    decompressors.create(2 * INCOMPRESSIBLE.length),
                    INCOMPRESSIBLE)));
    return operations;
  }
}
