package com.hadoop.compression.bench;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Runs a main class in a fresh JVM, for measurements that need a new process. */
final class ChildJvm {
  private ChildJvm() {}

  /**
   * Returns the last line of the child's output. The child inherits {@code java.library.path}
   * unless {@code options} overrides it.
   */
  static String run(List<String> options, Class<?> main, String... args)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Paths.get(System.getProperty("java.home"), "bin", "java").toString());
    command.add("-Djava.library.path=" + System.getProperty("java.library.path"));
    command.add("--enable-native-access=ALL-UNNAMED");
    command.addAll(options);
    command.addAll(Arrays.asList("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(Arrays.asList(args));
    Process child = new ProcessBuilder(command).redirectErrorStream(true).start();
    List<String> lines = new ArrayList<>();
    try (BufferedReader output =
        new BufferedReader(new InputStreamReader(child.getInputStream(), StandardCharsets.UTF_8))) {
      output.lines().forEach(lines::add);
    }
    if (child.waitFor() != 0) {
      throw new IOException(main.getName() + " failed:\n" + String.join("\n", lines));
    }
    return lines.get(lines.size() - 1);
  }
}
