package com.hadoop.compression.bench;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * A codec in a class loader of its own. That lets two copies of snappy-java use different native
 * libraries in one run, and keeps one codec's type profile from slowing down Hadoop's code for
 * another.
 */
final class IsolatedCodec {
  private static final String SYSTEM_SNAPPY = "org.xerial.snappy.use.systemlib";

  private final Class<?> workloadsClass;
  private final Object workloads;

  IsolatedCodec(String codecClass, int bufferSize) throws Exception {
    List<URL> classPath = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      classPath.add(new File(entry).toURI().toURL());
    }
    ClassLoader loader =
        new URLClassLoader(
            classPath.toArray(new URL[0]), ClassLoader.getSystemClassLoader().getParent());
    workloadsClass = loader.loadClass(Workloads.class.getName());
    Thread.currentThread().setContextClassLoader(loader);
    try {
      workloads =
          workloadsClass
              .getConstructor(String.class, int.class)
              .newInstance(codecClass, bufferSize);
      createWriter("1024").prepare(new byte[1]).call(); // Loads the native library.
    } finally {
      Thread.currentThread().setContextClassLoader(IsolatedCodec.class.getClassLoader());
    }
  }

  /** Creates a codec whose snappy-java loads our libsnappyjava.so, at most once per JVM. */
  static IsolatedCodec createWithSystemSnappyJava(String codecClass, int bufferSize)
      throws Exception {
    System.setProperty(SYSTEM_SNAPPY, "true");
    try {
      return new IsolatedCodec(codecClass, bufferSize);
    } finally {
      System.clearProperty(SYSTEM_SNAPPY);
    }
  }

  /** {@code accessPattern} is "records", "pages", or the length of each call. */
  Comparison.Implementation createWriter(String accessPattern) {
    return uncompressed ->
        (Callable<?>)
            workloadsClass
                .getMethod("createWriteTask", String.class, byte[].class)
                .invoke(workloads, accessPattern, uncompressed);
  }

  /** Reads the output of {@code encoder}. */
  Comparison.Implementation createReader(String accessPattern, InputEncoder encoder) {
    return uncompressed ->
        (Callable<?>)
            workloadsClass
                .getMethod("createReadTask", String.class, byte[].class, int.class)
                .invoke(
                    workloads, accessPattern, encoder.compress(uncompressed), uncompressed.length);
  }

  /** Returns an encoder that compresses with this codec. */
  InputEncoder createEncoder(String accessPattern) {
    return uncompressed -> {
      createWriter(accessPattern).prepare(uncompressed).call();
      return (byte[]) workloadsClass.getMethod("getOutput").invoke(workloads);
    };
  }

  /** Creates the input for a reader. */
  interface InputEncoder {
    byte[] compress(byte[] uncompressed) throws Exception;
  }
}
