package com.hadoop.compression.testing;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** Lists the native methods of the jar's package-private natives classes. */
public final class NativeMethods {
  private static final String[] CLASS_NAMES = {
    "internal.loader.LoaderNatives2",
    "internal.block.BlockNatives2",
    "internal.stream.StreamNatives2",
    "internal.index.IndexNatives2",
    "internal.split.SplitNatives2",
    "spark.SparkNatives2",
    "text.TextNatives2"
  };

  private NativeMethods() {}

  /** Returns all native methods, made accessible. */
  public static List<Method> listAll() throws ClassNotFoundException {
    List<Method> methods = new ArrayList<>();
    for (String name : CLASS_NAMES) {
      for (Method method : Class.forName("com.hadoop.compression." + name).getDeclaredMethods()) {
        if (Modifier.isNative(method.getModifiers())) {
          method.setAccessible(true);
          methods.add(method);
        }
      }
    }
    return methods;
  }
}
