package com.hadoop.compression.jvm;

import static com.hadoop.compression.jvm.LibraryClassLoader.invoke;
import static com.hadoop.compression.jvm.TestData.TEXT;

import com.hadoop.compression.jvm.Operation.Action;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** snappy-java's public API, on libsnappyjava. */
final class SnappyJavaOperations {
  private final LibraryClassLoader loader;
  private final Class<?> snappy;

  private SnappyJavaOperations(LibraryClassLoader loader) throws ClassNotFoundException {
    this.loader = loader;
    snappy = loader.loadClass("org.xerial.snappy.Snappy");
  }

  static List<Operation> list(LibraryClassLoader loader) throws Exception {
    return new SnappyJavaOperations(loader).createOperations();
  }

  private List<Operation> createOperations() throws Exception {
    byte[] block =
        TestData.getCompressed(
            "snappy-java",
            () -> (byte[]) invoke(snappy.getMethod("compress", byte[].class), null, TEXT));
    byte[] truncated = TestData.dropSecondHalf(block);
    return new ArrayList<>(
        Arrays.asList(
            new Operation("snappy-java: compress", () -> prepareArrays("compress", TEXT, block)),
            new Operation(
                "snappy-java: uncompress", () -> prepareArrays("uncompress", block, TEXT)),
            new Operation(
                "snappy-java: compress direct", () -> prepareBuffers("compress", TEXT, block)),
            new Operation(
                "snappy-java: uncompress direct", () -> prepareBuffers("uncompress", block, TEXT)),
            new Operation(
                "snappy-java: uncompress a truncated block",
                () ->
                    Operation.expectIoException(
                        "FAILED_TO_UNCOMPRESS", prepareArrays("uncompress", truncated, TEXT)::run)),
            new Operation("snappy-java: short output array", () -> prepareShortOutput(block)),
            new Operation("snappy-java: validate", () -> prepareValidation(block)),
            new Operation("snappy-java: validate a heap buffer", () -> prepareHeapBuffer(block)),
            new Operation("snappy-java: shuffle", this::prepareShuffle),
            new Operation("snappy-java: get the version", this::prepareVersionQuery)));
  }

  private Action prepareArrays(String name, byte[] input, byte[] expected) throws Exception {
    Method method =
        snappy.getMethod(name, byte[].class, int.class, int.class, byte[].class, int.class);
    byte[] output = new byte[name.equals("compress") ? 2 * input.length : expected.length];
    Object[] arguments = {input, 0, input.length, output, 0};
    return () -> TestData.isEqual(expected, output, (Integer) invoke(method, null, arguments));
  }

  private Action prepareBuffers(String name, byte[] input, byte[] expected) throws Exception {
    Method method = snappy.getMethod(name, ByteBuffer.class, ByteBuffer.class);
    ByteBuffer source = TestData.copyToDirectBuffer(input);
    ByteBuffer output = ByteBuffer.allocateDirect(2 * TEXT.length);
    return () -> {
      invoke(method, null, source, output);
      return output.equals(ByteBuffer.wrap(expected));
    };
  }

  private Action prepareValidation(byte[] block) throws Exception {
    Method isValid = snappy.getMethod("isValidCompressedBuffer", byte[].class);
    Method getLength = snappy.getMethod("uncompressedLength", byte[].class);
    return () ->
        (Boolean) invoke(isValid, null, block)
            && invoke(getLength, null, block).equals(TEXT.length);
  }

  private Action prepareHeapBuffer(byte[] block) throws Exception {
    Method isValid = snappy.getMethod("isValidCompressedBuffer", ByteBuffer.class);
    return Operation.expectIoException(
        "NOT_A_DIRECT_BUFFER", () -> invoke(isValid, null, ByteBuffer.wrap(block)));
  }

  private Action prepareShuffle() throws Exception {
    Class<?> bitShuffle = loader.loadClass("org.xerial.snappy.BitShuffle");
    Method shuffle = bitShuffle.getMethod("shuffle", int[].class);
    Method unshuffle = bitShuffle.getMethod("unshuffleIntArray", byte[].class);
    int[] values = IntStream.range(0, 100).toArray();
    return () ->
        Arrays.equals(values, (int[]) invoke(unshuffle, null, invoke(shuffle, null, values)));
  }

  /** Calls the native itself, because newer releases of snappy-java check the capacity first. */
  private Action prepareShortOutput(byte[] block) throws Exception {
    Object natives = createNatives();
    Method method =
        natives
            .getClass()
            .getMethod(
                "rawUncompress", Object.class, int.class, int.class, Object.class, int.class);
    return Operation.expectIoException(
        "buffersize", () -> invoke(method, natives, block, 0, block.length, new byte[1], 0));
  }

  private Object createNatives() throws Exception {
    Class.forName(snappy.getName(), true, loader); // Loads the library.
    return loader.createInstance(Object.class, "org.xerial.snappy.SnappyNative");
  }

  private Action prepareVersionQuery() throws Exception {
    Object natives = createNatives();
    Method method = natives.getClass().getMethod("nativeLibraryVersion");
    return () -> ((String) invoke(method, natives)).startsWith("hadoop-lzo-rs");
  }
}
