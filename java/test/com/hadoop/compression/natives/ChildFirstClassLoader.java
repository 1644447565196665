package com.hadoop.compression.natives;

import com.hadoop.compression.testing.ChildJvm;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Loads another project's classes in preference to those of the test's class path, and binds them
 * to the native libraries under test. Each loader gets a copy, since a JVM binds a file to only one
 * class loader.
 */
final class ChildFirstClassLoader extends URLClassLoader {
  private static final String SYSTEM_SNAPPY = "org.xerial.snappy.use.systemlib";

  private final String childFirstPattern;
  private final Map<String, String> copies = new ConcurrentHashMap<>();

  /** Classes whose names match {@code childFirstPattern} come from {@code entries} alone. */
  private ChildFirstClassLoader(String childFirstPattern, Path... entries) {
    super(Arrays.stream(entries).map(ChildFirstClassLoader::toUrl).toArray(URL[]::new));
    this.childFirstPattern = childFirstPattern;
  }

  /** The stubs of hadoop-lzo with this release's fields, and of the hadoop-snappy add-on. */
  static ChildFirstClassLoader createForStubs(String release) {
    return new ChildFirstClassLoader(
        "com.hadoop.compression.(lzo|stubs).*|org.apache.hadoop.io.compress.snappy.*",
        ChildJvm.DIST.resolveSibling("stubs").resolve(release));
  }

  /** A real jar of hadoop-lzo. */
  static ChildFirstClassLoader createForHadoopLzo(Path jar) {
    return new ChildFirstClassLoader("com.hadoop.*", jar);
  }

  /**
   * snappy-java and Hadoop's codec, on the library under test or on the one in snappy-java's jar.
   */
  static ChildFirstClassLoader createForSnappyJava(boolean useHadoopLzoRs) {
    String[] jars = System.getProperty("hadoop.classpath").split(File.pathSeparator);
    ChildFirstClassLoader loader =
        new ChildFirstClassLoader(
            "org.xerial.snappy.*|org.apache.hadoop.io.compress.(SnappyCodec|snappy.*)",
            Arrays.stream(jars).map(Paths::get).toArray(Path[]::new));
    System.setProperty(SYSTEM_SNAPPY, String.valueOf(useHadoopLzoRs));
    try {
      loader.initialize("org.xerial.snappy.Snappy");
    } finally {
      System.clearProperty(SYSTEM_SNAPPY);
    }
    return loader;
  }

  Class<?> initialize(String name) {
    try {
      return Class.forName(name, true, this);
    } catch (ClassNotFoundException e) {
      throw new AssertionError(e);
    }
  }

  /** Calls the public constructor whose parameter count matches {@code arguments}. */
  <T> T create(Class<T> type, String name, Object... arguments) throws Throwable {
    try {
      return type.cast(
          Arrays.stream(loadClass(name).getConstructors())
              .filter(constructor -> constructor.getParameterCount() == arguments.length)
              .findAny()
              .get()
              .newInstance(arguments));
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    if (!name.matches(childFirstPattern)) {
      return super.loadClass(name, resolve);
    }
    Class<?> loaded = findLoadedClass(name);
    return loaded == null ? findClass(name) : loaded;
  }

  /** From 0.4.20 hadoop-lzo prefers an embedded library, so this returns the library under test. */
  @Override
  public URL getResource(String name) {
    return name.matches("native/.*/lib/libgplcompression.so")
        ? toUrl(ChildJvm.NATIVE.resolve("libgplcompression.so"))
        : super.getResource(name);
  }

  @Override
  protected String findLibrary(String name) {
    Path directory =
        name.equals("snappy") ? ChildJvm.NATIVE.resolveSibling("native-snappy") : ChildJvm.NATIVE;
    return copies.computeIfAbsent(
        name, unused -> copyLibrary(directory.resolve(System.mapLibraryName(name))));
  }

  private static String copyLibrary(Path library) {
    try {
      File copy = File.createTempFile("copy-", "-" + library.getFileName());
      copy.deleteOnExit();
      return Files.write(copy.toPath(), Files.readAllBytes(library)).toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static URL toUrl(Path path) {
    try {
      return path.toUri().toURL();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
