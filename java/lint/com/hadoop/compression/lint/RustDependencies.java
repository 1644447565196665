package com.hadoop.compression.lint;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads references from the {@code use} declarations and qualified paths of one crate. A re-export
 * is followed to the defining file. {@code mod} declarations, comments and test modules do not
 * count.
 */
final class RustDependencies {
  private static final Pattern COMMENT_OR_LITERAL =
      Pattern.compile("//.*|'(?:\\\\.|[^'\\\\])'|\"(?:\\\\(?s:.)|[^\"\\\\]++)*+\"");

  /** rustfmt puts the closing brace of a top-level module in column 0. */
  private static final Pattern TEST_MODULE =
      Pattern.compile("(?ms)^#\\[cfg\\(test\\)]\\s*mod \\w+ \\{.*?^}");

  private static final Pattern VISIBILITY = Pattern.compile("pub\\(in [^)]+\\)");
  private static final Pattern USE_DECLARATION = Pattern.compile("\\buse\\s+([^;]+);");
  private static final Pattern INNERMOST_GROUP = Pattern.compile("([\\w:]*)\\{([^{}]*)}");
  private static final Pattern QUALIFIED_PATH = Pattern.compile("\\w+(?:::\\w+)+");
  private static final String ROOT = "crate";

  /**
   * {@code imports} maps each imported name to its path; {@code paths} has all paths in the file.
   */
  private record Module(String file, Map<String, String> imports, List<String> paths) {}

  /** The keys are module paths, such as {@code crate::kernel::decode}. */
  private final Map<String, Module> modules = new HashMap<>();

  private RustDependencies() {}

  /**
   * Adds the crate in {@code sourceDirectory}, without the binaries in its {@code bin} directory.
   */
  static void addCrate(DependencyGraph graph, Path sourceDirectory) throws IOException {
    RustDependencies crate = new RustDependencies();
    try (Stream<Path> files = Files.walk(sourceDirectory)) {
      for (Path file : files.toList()) {
        String name = sourceDirectory.relativize(file).toString();
        if (name.endsWith(".rs") && !name.startsWith("bin/")) {
          String path = (ROOT + "/" + name).replaceAll("(/(mod|lib|main))?\\.rs$", "");
          crate.modules.put(path.replace("/", "::"), parseModule(file));
          graph.addFile(file.toString());
        }
      }
    }
    crate.modules.forEach((name, module) -> {
      for (String path : module.paths()) {
        String target = crate.findDefiningModule(name, path);
        graph.addReference(module.file(), crate.modules.get(target).file());
      }
    });
  }

  private static Module parseModule(Path file) throws IOException {
    String code = COMMENT_OR_LITERAL.matcher(Files.readString(file)).replaceAll("");
    code = TEST_MODULE.matcher(code).replaceAll("");
    code = VISIBILITY.matcher(code).replaceAll("");
    Module module = new Module(file.toString(), new HashMap<>(), new ArrayList<>());
    for (MatchResult declaration : USE_DECLARATION.matcher(code).results().toList()) {
      for (String entry : expandUseTree(declaration.group(1))) {
        String path = entry.replaceAll("(::self)?(=\\w+)?$", "");
        module.imports().put(entry.replaceAll("::self$", "").replaceAll(".*[:=]", ""), path);
        module.paths().add(path);
      }
    }
    QUALIFIED_PATH
        .matcher(USE_DECLARATION.matcher(code).replaceAll(""))
        .results()
        .forEach(path -> module.paths().add(path.group()));
    return module;
  }

  /** Expands {@code a::{b, c as d}} to {@code a::b} and {@code a::c=d}. */
  private static String[] expandUseTree(String tree) {
    String expanded = tree.replaceAll("\\s+as\\s+", "=").replaceAll("\\s", "").replace(",}", "}");
    for (Matcher group; (group = INNERMOST_GROUP.matcher(expanded)).find(); ) {
      expanded =
          group.replaceAll(match ->
              Matcher.quoteReplacement(
                  match.group(1) + match.group(2).replace(",", "," + match.group(1))));
    }
    return expanded.split(",");
  }

  /** Returns {@code start} for a path that names a local item or another crate. */
  private String findDefiningModule(String start, String path) {
    String current = start;
    for (String segment : path.split("::")) {
      String imported = modules.get(current).imports().get(segment);
      if (segment.equals(ROOT)) {
        current = ROOT;
      } else if (segment.equals("super")) {
        current = current.replaceAll("::\\w+$", "");
      } else if (modules.containsKey(current + "::" + segment)) {
        current += "::" + segment;
      } else if (imported != null && !(imported + "::").startsWith(segment + "::")) {
        current = findDefiningModule(current, imported);
      } else if (!segment.equals("self")) {
        break;
      }
    }
    return current;
  }
}
