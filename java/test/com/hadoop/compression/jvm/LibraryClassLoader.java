package com.hadoop.compression.jvm;

import com.hadoop.compression.testing.ChildJvm;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;

/** A child-first class loader with private copies of our libraries, which closing deletes. */
public class LibraryClassLoader extends URLClassLoader {
  private final Pattern classNamePattern;
  private final Map<String, Path> libraryCopies = new HashMap<>();

  /** Classes whose names match {@code classNamePattern} come from {@code entries} alone. */
  LibraryClassLoader(String classNamePattern, Path... entries) throws IOException {
    super(new URL[0]);
    this.classNamePattern = Pattern.compile(classNamePattern);
    for (Path entry : entries) {
      addURL(entry.toUri().toURL());
    }
  }

  /** Calls {@code method}, and throws what it throws. */
  static Object invoke(Method method, Object receiver, Object... arguments) throws Exception {
    return unwrapException(() -> method.invoke(receiver, arguments));
  }

  private static Object unwrapException(Callable<?> reflectiveCall) throws Exception {
    try {
      return reflectiveCall.call();
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error) {
        throw (Error) e.getCause();
      }
      throw (Exception) e.getCause();
    }
  }

  /** Calls the public constructor of {@code className} that takes this many arguments. */
  <T> T createInstance(Class<T> type, String className, Object... arguments) throws Exception {
    for (Constructor<?> constructor : loadClass(className).getConstructors()) {
      if (constructor.getParameterCount() == arguments.length) {
        return type.cast(unwrapException(() -> constructor.newInstance(arguments)));
      }
    }
    throw new NoSuchMethodException(className + Arrays.toString(arguments));
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    if (!classNamePattern.matcher(name).matches()) {
      return super.loadClass(name, resolve);
    }
    Class<?> loaded = findLoadedClass(name);
    return loaded == null ? findClass(name) : loaded;
  }

  @Override
  protected String findLibrary(String name) {
    return libraryCopies.computeIfAbsent(name, LibraryClassLoader::copyLibrary).toString();
  }

  private static Path copyLibrary(String name) {
    String fileName = System.mapLibraryName(name);
    Path directory =
        name.equals("snappy") ? ChildJvm.NATIVE.resolveSibling("native-snappy") : ChildJvm.NATIVE;
    try {
      return Files.write(
          File.createTempFile("copy-", "-" + fileName).toPath(),
          Files.readAllBytes(directory.resolve(fileName)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    super.close();
    for (Path copy : libraryCopies.values()) {
      Files.delete(copy);
    }
  }
}
