package com.hadoop.compression.lint;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Reads references with jdeps, which also reports those that need no import. */
final class JavaDependencies {
  /** The groups are the top-level classes on both sides of a line of jdeps output. */
  private static final Pattern REFERENCE = Pattern.compile("(?m)^ +([\\w.]+)\\S* +-> ([\\w.]+)");

  private JavaDependencies() {}

  static DependencyGraph read(Path sourceDirectory, Path classDirectory) throws IOException {
    DependencyGraph graph = new DependencyGraph();
    try (Stream<Path> files = Files.walk(sourceDirectory)) {
      files
          .map(file -> sourceDirectory.relativize(file).toString())
          .filter(file -> file.endsWith(".java"))
          .forEach(graph::addFile);
    }
    StringWriter output = new StringWriter();
    PrintWriter writer = new PrintWriter(output);
    int status =
        ToolProvider.findFirst("jdeps")
            .orElseThrow()
            .run(writer, writer, "-verbose:class", "-filter:none", classDirectory.toString());
    List<MatchResult> references = REFERENCE.matcher(output.toString()).results().toList();
    if (status != 0 || references.isEmpty()) {
      throw new IOException("jdeps found no references in " + classDirectory + ":\n" + output);
    }
    for (MatchResult reference : references) {
      graph.addReference(toFile(reference.group(1)), toFile(reference.group(2)));
    }
    return graph;
  }

  private static String toFile(String className) {
    return className.replace('.', '/') + ".java";
  }
}
