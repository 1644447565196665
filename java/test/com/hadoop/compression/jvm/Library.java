package com.hadoop.compression.jvm;

import com.hadoop.compression.testing.ChildJvm;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** Each way in which a JVM loads one of our native libraries. */
public enum Library {
  /** libgplcompression under our jar. */
  JAR("com\\.hadoop\\..*"),
  /** libgplcompression under the stubs of hadoop-lzo's classes. */
  LIBRARY_ONLY("com\\.hadoop\\..*", StubOperations.LZO_COMPRESSOR, StubOperations.LZO_DECOMPRESSOR),
  /** libhadoopsnappy under the stubs of the hadoop-snappy add-on. */
  HADOOP_SNAPPY(
      "com\\.hadoop\\..*|org\\.apache\\.hadoop\\.io\\.compress\\.snappy\\..*",
      StubOperations.SNAPPY_COMPRESSOR,
      StubOperations.SNAPPY_DECOMPRESSOR),
  /** libsnappyjava under snappy-java. */
  SNAPPY_JAVA(
      "org\\.xerial\\.snappy\\..*",
      "org.xerial.snappy.Snappy",
      "org.xerial.snappy.BitShuffle",
      "org.xerial.snappy.SnappyErrorCode");

  private static final Pattern CODE_MAPPING =
      Pattern.compile(" r-xp .*lib(gplcompression|hadoopsnappy|snappyjava|snappy)\\.");

  private final String classNamePattern;
  private final String[] thirdPartyClasses;

  Library(String classNamePattern, String... thirdPartyClasses) {
    this.classNamePattern = classNamePattern;
    this.thirdPartyClasses = thirdPartyClasses;
  }

  /** How many copies of our libraries this process has mapped. */
  public static long countMappings() throws IOException {
    return countMappings(CODE_MAPPING);
  }

  static long countMappings(Pattern mapping) throws IOException {
    return Files.readAllLines(Paths.get("/proc/self/maps")).stream()
        .filter(mapping.asPredicate())
        .count();
  }

  /** Collects garbage until at most {@code maxCount} copies are mapped, or a timeout passes. */
  public static void waitUntilUnmapped(long maxCount) throws IOException, InterruptedException {
    waitUntilUnmapped(CODE_MAPPING, maxCount);
  }

  static void waitUntilUnmapped(Pattern mapping, long maxCount)
      throws IOException, InterruptedException {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(30);
    while (countMappings(mapping) > maxCount) {
      if (System.nanoTime() > deadline) {
        throw new AssertionError(
            countMappings(mapping) + " libraries stay mapped; expected " + maxCount);
      }
      System.gc();
      Thread.sleep(20);
    }
  }

  /** Runs every operation once, which initialises the JDK's and Hadoop's classes. */
  static void verifyAll() throws Exception {
    for (Library library : values()) {
      try (LibraryClassLoader loader = library.createLoader()) {
        library.listOperations(loader).forEach(Operation::verify);
      }
    }
  }

  static Path getStubDirectory(String release) {
    return ChildJvm.DIST.resolveSibling("stubs").resolve(release);
  }

  /** Returns a class loader that has not yet loaded a class or a library. */
  public LibraryClassLoader createLoader() throws IOException {
    switch (this) {
      case JAR:
        return new LibraryClassLoader(classNamePattern, ChildJvm.JAR);
      case SNAPPY_JAVA:
        return new LibraryClassLoader(
            classNamePattern,
            Arrays.stream(System.getProperty("hadoop.classpath").split(File.pathSeparator))
                .map(Paths::get)
                .filter(jar -> jar.getFileName().toString().startsWith("snappy-java"))
                .toArray(Path[]::new));
      default:
        return new LibraryClassLoader(classNamePattern, getStubDirectory("0.4.19"));
    }
  }

  /** Runs other projects' static initialisers. The JVM never retries one that has failed. */
  void initializeThirdPartyClasses(ClassLoader loader) throws ClassNotFoundException {
    for (String name : thirdPartyClasses) {
      Class.forName(name, true, loader);
    }
  }

  /** The operations on memory. They leave no reference to {@code loader} in Hadoop's caches. */
  public List<Operation> listMemoryOperations(LibraryClassLoader loader) throws Exception {
    switch (this) {
      case JAR:
        return CodecOperations.list(loader);
      case LIBRARY_ONLY:
        return StubOperations.listForLzo(loader);
      case HADOOP_SNAPPY:
        return StubOperations.listForSnappy(loader);
      default:
        return SnappyJavaOperations.list(loader);
    }
  }

  List<Operation> listOperations(LibraryClassLoader loader) throws Exception {
    List<Operation> operations = listMemoryOperations(loader);
    if (this == JAR) {
      operations.addAll(FileOperations.list(loader));
    }
    return operations;
  }
}
