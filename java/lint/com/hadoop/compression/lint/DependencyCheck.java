package com.hadoop.compression.lint;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Checks the layer order, the number of files in each internal Java package, and that no two files
 * refer to each other. It runs in the project directory; its argument is the class directory.
 */
final class DependencyCheck {
  private static final String BASE = "com/hadoop/compression/";

  /** A package may refer only to those before it. */
  private static final List<String> JAVA_PACKAGES =
      List.of(
          BASE + "internal",
          BASE + "internal/loader",
          BASE + "internal/block",
          BASE + "internal/stream",
          BASE + "internal/file",
          BASE + "internal/index",
          BASE + "internal/split",
          BASE + "lzo",
          BASE + "lzo/util",
          BASE + "snappy",
          BASE + "text",
          BASE + "doctor",
          BASE + "spark",
          "com/hadoop/mapred",
          "com/hadoop/mapreduce",
          "org/apache/hadoop/io/compress");

  /** Users run these classes by name, so they cannot move to a higher package. */
  private static final Set<String> EXEMPT_JAVA_FILES =
      Set.of(BASE + "lzo/DistributedLzoIndexer.java", BASE + "lzo/Doctor.java");

  /** A file may refer only to its own layer and those before it. */
  private static final List<String> RUST_LAYERS =
      List.of(
          "src/pool.rs",
          "src/simd/.*",
          "src/kernel/.*",
          "src/block/.*",
          "src/format/(?!scan/|mod.rs).*",
          "src/format/.*",
          "src/ffi.rs",
          "src/jvm/.*",
          "src/lib.rs",
          "src/bin/hlzo/io/.*",
          "src/bin/hlzo/stream/.*",
          "src/bin/hlzo/command/.*",
          "src/bin/hlzo/main.rs",
          "crates/.*");

  private DependencyCheck() {}

  static void main(String[] args) throws IOException {
    List<String> violations = new ArrayList<>(checkJava(Path.of(args[0])));
    violations.addAll(checkRust());
    violations.forEach(System.err::println);
    System.exit(violations.isEmpty() ? 0 : 1);
  }

  private static List<String> checkJava(Path classDirectory) throws IOException {
    DependencyGraph graph = JavaDependencies.read(Path.of("java/main"), classDirectory);
    List<String> layers = JAVA_PACKAGES.stream().map(directory -> directory + "/[^/]+").toList();
    List<String> violations = new ArrayList<>(graph.findMutualReferences());
    violations.addAll(graph.findLayerViolations(layers, EXEMPT_JAVA_FILES));
    violations.addAll(graph.findLargeDirectories(BASE + "(internal|text|doctor).*"));
    return violations;
  }

  private static List<String> checkRust() throws IOException {
    DependencyGraph graph = new DependencyGraph();
    RustDependencies.addCrate(graph, Path.of("src"));
    RustDependencies.addCrate(graph, Path.of("src/bin/hlzo"));
    try (Stream<Path> crates = Files.list(Path.of("crates"))) {
      for (Path crate : crates.toList()) {
        RustDependencies.addCrate(graph, crate.resolve("src"));
      }
    }
    List<String> violations = new ArrayList<>(graph.findMutualReferences());
    violations.addAll(graph.findLayerViolations(RUST_LAYERS, Set.of()));
    return violations;
  }
}
