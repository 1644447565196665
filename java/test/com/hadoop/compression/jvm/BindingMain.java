package com.hadoop.compression.jvm;

import static com.hadoop.compression.jvm.LibraryClassLoader.invoke;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Binds a snappy-java that has loaded its own library, and drops the class loaders in turn. */
final class BindingMain {
  private static final Pattern MAPPING = Pattern.compile(" r-xp .*libgplcompression");

  /** Random words, on which the levels differ. */
  private static final byte[] TEXT =
      new Random(1)
          .ints(20_000, 0, 50)
          .mapToObj(word -> "word" + word * word)
          .collect(Collectors.joining(" "))
          .getBytes(StandardCharsets.UTF_8);

  private BindingMain() {}

  public static void main(String[] args) throws Exception {
    // Its initialiser stores an exception, whose stack trace would retain the first class loader.
    Class.forName("org.apache.hadoop.util.Shell");
    useBoundSnappyJava();
    Library.waitUntilUnmapped(MAPPING, 0);
    System.out.println("unloaded with snappy-java");
  }

  private static void useBoundSnappyJava() throws Exception {
    try (LibraryClassLoader loader = Library.SNAPPY_JAVA.createLoader();
        LibraryClassLoader stockLoader = Library.SNAPPY_JAVA.createLoader()) {
      callSnappy(loader, "compress", TEXT);
      bindAndDropJar(loader, 1);
      require(BindingOperations.isBound(loader), "nativeLibraryVersion names another library");
      SnappyJavaOperations.list(loader).forEach(Operation::verify);
      int fastLength = callSnappy(loader, "compress", TEXT).length;

      bindAndDropJar(loader, 8);
      byte[] compressed = callSnappy(loader, "compress", TEXT);
      require(compressed.length < fastLength, "level 8 is no smaller than " + fastLength);
      require(Arrays.equals(TEXT, callSnappy(stockLoader, "uncompress", compressed)), "byte[]");
      checkOtherInputTypes(loader, compressed);
    }
  }

  /** The same bytes give the same result as a {@code char[]} and as a direct buffer. */
  private static void checkOtherInputTypes(ClassLoader loader, byte[] expected) throws Exception {
    Class<?> snappy = loader.loadClass("org.xerial.snappy.Snappy");
    ByteBuffer input = TestData.copyToDirectBuffer(TEXT);
    ByteBuffer output = ByteBuffer.allocateDirect(2 * TEXT.length);
    invoke(snappy.getMethod("compress", ByteBuffer.class, ByteBuffer.class), null, input, output);
    require(output.equals(ByteBuffer.wrap(expected)), "direct buffer");

    char[] characters = new String(TEXT, StandardCharsets.UTF_8).toCharArray();
    Object compressed = invoke(snappy.getMethod("compress", char[].class), null, characters);
    Object result = invoke(snappy.getMethod("uncompressCharArray", byte[].class), null, compressed);
    require(Arrays.equals(characters, (char[]) result), "char[]");
  }

  private static void bindAndDropJar(ClassLoader snappyLoader, int level) throws Exception {
    bindNewJar(snappyLoader, level);
    long mappingCount = Library.countMappings(MAPPING);
    // A library that was loaded later, and is not bound, shows when unloading has run.
    loadUnboundJar();
    Library.waitUntilUnmapped(MAPPING, mappingCount);
    require(Library.countMappings(MAPPING) == mappingCount, "the bound library was unloaded");
  }

  private static void bindNewJar(ClassLoader snappyLoader, int level) throws Exception {
    try (LibraryClassLoader jarLoader = Library.JAR.createLoader()) {
      BindingOperations.bind(jarLoader, snappyLoader, level);
    }
  }

  private static void loadUnboundJar() throws Exception {
    try (LibraryClassLoader jarLoader = Library.JAR.createLoader()) {
      Class.forName("com.hadoop.compression.internal.loader.NativeLibrary", true, jarLoader)
          .getMethod("require")
          .invoke(null);
    }
  }

  private static byte[] callSnappy(ClassLoader loader, String name, byte[] input) throws Exception {
    Class<?> snappy = loader.loadClass("org.xerial.snappy.Snappy");
    return (byte[]) invoke(snappy.getMethod(name, byte[].class), null, input);
  }

  private static void require(boolean condition, String message) {
    if (!condition) {
      throw new AssertionError(message);
    }
  }
}
