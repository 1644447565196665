package com.hadoop.compression.internal;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hadoop.compression.internal.file.SeekableSource;
import com.hadoop.compression.jvm.Library;
import com.hadoop.compression.jvm.LibraryClassLoader;
import com.hadoop.compression.testing.NativeMethods;
import com.hadoop.compression.testing.Samples;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The native methods validate all arguments, although only the jar calls them. */
class NativeArgumentsTest {
  private static final int LZO1X_1 = 34;
  private static final int LZO1X = 12;
  private static final int[] INTS = {
    0, 0, 1, 1, -1, 2, 8, 100, 4096, LZO1X, LZO1X_1, Integer.MIN_VALUE, Integer.MAX_VALUE
  };
  private static final long[] LONGS = {
    0, 38, -1, 2L << 32, 4L << 32, 5L << 32, Long.MIN_VALUE, Long.MAX_VALUE
  };

  private static SeekableSource[] files;

  /** Binding this copy does not affect the snappy-java of other tests. */
  private static Class<?> snappyNativeCopy;

  @BeforeAll
  static void loadSnappyNativeCopy() throws IOException, ClassNotFoundException {
    try (LibraryClassLoader loader = Library.SNAPPY_JAVA.createLoader()) {
      snappyNativeCopy = Class.forName("org.xerial.snappy.SnappyNative", true, loader);
    }
  }

  @BeforeAll
  static void openFiles() throws IOException {
    FileSystem local = FileSystem.getLocal(new Configuration()).getRaw();
    String[] names = {
      "hadoop-lzop/crlf.buf1k.lzo",
      "hadoop-lzop/crlf.buf1k.lzo.index",
      "hadoop-snappy/crlf.lines.snappy"
    };
    files = new SeekableSource[names.length];
    for (int index = 0; index < names.length; index++) {
      files[index] =
          new SeekableSource(local.open(new Path(System.getProperty("golden.dir"), names[index])));
    }
  }

  @AfterAll
  static void closeFiles() throws IOException {
    for (SeekableSource file : files) {
      file.close();
    }
  }

  static Stream<Method> listNatives() throws ClassNotFoundException {
    return NativeMethods.listAll().stream().filter(method -> method.getParameterCount() > 0);
  }

  @ParameterizedTest
  @MethodSource("listNatives")
  void arbitraryArgumentsReturnOrThrowException(Method method) throws IllegalAccessException {
    Random random = new Random(1);
    for (int iteration = 0; iteration < 1000; iteration++) {
      Object[] arguments =
          Arrays.stream(method.getParameterTypes())
              .map(type -> generateArgument(type, random))
              .toArray();
      try {
        method.invoke(null, arguments);
      } catch (InvocationTargetException e) {
        String failure = e.getCause() + " from " + Arrays.deepToString(arguments);
        assertTrue(e.getCause() instanceof Exception, failure);
        assertFalse(e.getCause().toString().contains("internal error"), failure);
      }
    }
  }

  private static Object generateArgument(Class<?> type, Random random) {
    if (type == int.class) {
      return INTS[random.nextInt(INTS.length)];
    } else if (type == long.class) {
      return LONGS[random.nextInt(LONGS.length)];
    } else if (type == byte.class) {
      return (byte) random.nextInt(2);
    } else if (type == boolean.class) {
      return random.nextBoolean();
    } else if (random.nextInt(10) == 0) {
      return null;
    } else if (type == long[].class) {
      return random
          .ints(random.nextInt(12), 0, LONGS.length)
          .mapToLong(index -> random.nextBoolean() ? 0 : LONGS[index])
          .toArray();
    } else if (type == byte[].class) {
      return random.nextBoolean()
          ? new byte[random.nextInt(5000)]
          : Samples.generateRandomBytes(200, random.nextInt());
    } else if (type == Class.class) {
      return snappyNativeCopy;
    } else if (type == int[].class) {
      return new int[random.nextInt(20)];
    } else if (type == SeekableSource.class) {
      return files[random.nextInt(files.length)];
    } else if (type == ByteBuffer.class) {
      return random.nextBoolean()
          ? ByteBuffer.allocate(100)
          : ByteBuffer.allocateDirect(random.nextInt(200));
    }
    throw new AssertionError("no argument values for " + type);
  }
}
