package com.hadoop.compression.doctor;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;

/** Finds other jars that contain the same class names, without loading them. */
final class ClassPathCheck {
  private static final String TOPIC = "class path";
  private static final String SHARED_CLASS = "com/hadoop/compression/lzo/LzoCodec.class";
  private static final String UNIQUE_CLASS =
      "com/hadoop/compression/internal/loader/NativeLibrary.class";

  private ClassPathCheck() {}

  /** Returns whether no other jar provides the codec classes. */
  static boolean run(Report report) {
    ClassLoader loader = ClassPathCheck.class.getClassLoader();
    Set<String> conflictingJars = findJarsContaining(SHARED_CLASS, loader);
    conflictingJars.removeAll(findJarsContaining(UNIQUE_CLASS, loader));
    for (String jar : conflictingJars) {
      report.printProblem(
          TOPIC,
          jar + " is another hadoop-lzo, whose classes have the same names as hadoop-lzo-rs's",
          "remove it from the class path, on every node");
    }

    // `hadoop jar` loads its argument in a class loader separate from Hadoop's class path.
    Set<String> installedJars =
        findJarsContaining(UNIQUE_CLASS, ClassLoader.getSystemClassLoader());
    if (installedJars.isEmpty()) {
      report.printNote(
          TOPIC,
          "hadoop-lzo-rs.jar is not on Hadoop's class path; run install.sh, or pass -libjars to"
              + " jobs");
    } else {
      report.printOk(TOPIC, String.join("\n", installedJars));
    }
    return conflictingJars.isEmpty();
  }

  private static Set<String> findJarsContaining(String resource, ClassLoader loader) {
    Set<String> jars = new LinkedHashSet<>();
    try {
      for (URL url : Collections.list(loader.getResources(resource))) {
        jars.add(url.getPath().replace(resource, "").replaceAll("^file:|!/$", ""));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return jars;
  }
}
