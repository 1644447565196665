package com.hadoop.compression.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A child JVM of the same JDK, whose class path has only Hadoop and the added entries. */
public final class ChildJvm {
  /** The layout that {@code make dist} builds. */
  public static final Path DIST = Paths.get(System.getProperty("dist.dir"));

  public static final Path JAR = DIST.resolve("lib/hadoop-lzo-rs.jar");
  public static final Path NATIVE = DIST.resolve("lib/native");

  private final Path directory;
  private final List<String> classPath = new ArrayList<>();
  private final List<String> options = new ArrayList<>();

  /** The JVM works in {@code directory}. */
  public ChildJvm(Path directory) {
    this.directory = directory;
  }

  /** Adds an entry, after those added earlier and before Hadoop's. */
  public ChildJvm addClassPath(Path entry) {
    classPath.add(entry.toString());
    return this;
  }

  /** Adds a JVM option, which overrides the defaults. */
  public ChildJvm addOption(String option) {
    options.add(option);
    return this;
  }

  public ChildJvm setProperty(String name, Object value) {
    options.add("-D" + name + "=" + value);
    return this;
  }

  /** Equivalent to {@code hadoop jar hadoop-lzo-rs.jar}. */
  public Result runHadoopJar(Class<?> mainClass, String... args) throws Exception {
    List<String> command = new ArrayList<>(Arrays.asList(JAR.toString(), mainClass.getName()));
    command.addAll(Arrays.asList(args));
    return run("org.apache.hadoop.util.RunJar", command.toArray(new String[0]));
  }

  public Result run(String mainClass, String... args) throws IOException, InterruptedException {
    List<String> entries = new ArrayList<>(classPath);
    entries.add(System.getProperty("hadoop.classpath"));
    List<String> command = new ArrayList<>();
    command.add(Paths.get(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(Arrays.asList("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    command.addAll(options);
    command.addAll(Arrays.asList("-cp", String.join(File.pathSeparator, entries), mainClass));
    command.addAll(Arrays.asList(args));

    Path log = Files.createTempFile(directory, "jvm", ".log");
    Process process =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      assertTrue(process.waitFor(3, TimeUnit.MINUTES), mainClass + " did not end");
      return new Result(
          process.exitValue(), new String(Files.readAllBytes(log), StandardCharsets.UTF_8));
    } finally {
      process.destroyForcibly();
    }
  }

  /** The exit status, and the output of both streams. */
  public static final class Result {
    private final int status;
    private final String output;

    private Result(int status, String output) {
      this.status = status;
      this.output = output;
    }

    public Result assertExitStatus(int expected) {
      assertEquals(expected, status, output);
      return this;
    }

    public String getOutput() {
      return output;
    }

    public Result assertPrints(String... phrases) {
      for (String phrase : phrases) {
        assertTrue(output.contains(phrase), () -> "no \"" + phrase + "\" in:\n" + output);
      }
      return this;
    }
  }
}
