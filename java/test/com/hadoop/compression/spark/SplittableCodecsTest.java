package com.hadoop.compression.spark;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hadoop.compression.lzo.LzopCodec;
import com.hadoop.compression.lzo.SplittableLzopCodec;
import com.hadoop.compression.snappy.SplittableSnappyCodec;
import com.hadoop.compression.testing.ChildJvm;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SplittableCodecsTest {
  private static final String CODECS_KEY = "io.compression.codecs";
  private static final String LZOP = SplittableLzopCodec.class.getName();
  private static final String SNAPPY = SplittableSnappyCodec.class.getName();

  private final Configuration conf = new Configuration(false);

  @Test
  void listsEachCodecOnceAfterTheConfiguredCodecs() {
    conf.set(CODECS_KEY, LZOP + ", example.Codec,\n" + LzopCodec.class.getName());
    SplittableCodecs.appendTo(conf);
    assertArrayEquals(
        new String[] {"example.Codec", LzopCodec.class.getName(), LZOP, SNAPPY},
        conf.getStrings(CODECS_KEY));
  }

  @Test
  void listsNothingIfLzopCodecIsFromAnotherJar(@TempDir Path directory) throws Exception {
    Path jar = Files.copy(ChildJvm.JAR, directory.resolve("plugin.jar"));
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {jar.toUri().toURL()}) {
          @Override
          public Class<?> loadClass(String name) throws ClassNotFoundException {
            return name.contains(".spark.") ? findClass(name) : super.loadClass(name);
          }
        }) {
      Method appendTo =
          loader
              .loadClass(SplittableCodecs.class.getName())
              .getDeclaredMethod("appendTo", Configuration.class);
      appendTo.setAccessible(true);
      Throwable error =
          assertThrows(InvocationTargetException.class, () -> appendTo.invoke(null, conf));
      assertTrue(error.getCause().getMessage().contains("hadoop-lzo-rs.jar"), error::toString);
    }
    assertNull(conf.get(CODECS_KEY));
  }
}
