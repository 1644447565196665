package com.hadoop.compression.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Other processes: system tools, and fresh JVMs. */
public final class Subprocesses {
  private Subprocesses() {}

  /**
   * Skips the test because {@code dependency} is missing, or fails it if HLZO_REQUIRE_TOOLS is set.
   */
  public static void skipForMissing(String dependency) {
    String message = "this test needs " + dependency + ", which is not installed";
    if (System.getenv("HLZO_REQUIRE_TOOLS") != null) {
      fail(message);
    }
    System.err.println("SKIPPED: " + message);
    abort(message);
  }

  /** Pipes {@code input} through a system tool, which must succeed. */
  public static byte[] pipe(byte[] input, String... command)
      throws IOException, InterruptedException {
    Path file = Files.write(Files.createTempFile("input", ""), input);
    try {
      Process process = null;
      try {
        process =
            new ProcessBuilder(command)
                .redirectInput(file.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
      } catch (IOException e) {
        skipForMissing(command[0]);
      }
      byte[] output = Streams.readAll(process.getInputStream());
      assertEquals(0, process.waitFor(), String.join(" ", command));
      return output;
    } finally {
      Files.delete(file);
    }
  }

  /**
   * Runs a main class with this JVM's class path and library path; {@code options} override those.
   * It must succeed. Returns all that it printed.
   */
  public static String runJava(List<String> options, Class<?> main, String... args)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Paths.get(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(Arrays.asList("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    command.add("-Djava.library.path=" + System.getProperty("java.library.path"));
    command.addAll(Arrays.asList("-cp", System.getProperty("java.class.path")));
    command.addAll(options);
    command.add(main.getName());
    command.addAll(Arrays.asList(args));
    Process child = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(Streams.readAll(child.getInputStream()), StandardCharsets.UTF_8);
    assertEquals(0, child.waitFor(), output);
    return output;
  }
}
