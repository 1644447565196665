package com.hadoop.compression.lint;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The references between source files, which are identified by relative paths with slashes. */
final class DependencyGraph {
  private static final int MAX_FILE_COUNT = 14;

  private final Map<String, Set<String>> references = new TreeMap<>();

  void addFile(String file) {
    references.putIfAbsent(file, new TreeSet<>());
  }

  /** Ignores a reference within one file, or from or to a file that was not added. */
  void addReference(String from, String to) {
    if (!from.equals(to) && references.containsKey(from) && references.containsKey(to)) {
      references.get(from).add(to);
    }
  }

  /** Returns a message for each pair of files that refer to each other. */
  List<String> findMutualReferences() {
    List<String> violations = new ArrayList<>();
    references.forEach((from, targets) -> {
      for (String to : targets) {
        if (from.compareTo(to) < 0 && references.get(to).contains(from)) {
          violations.add(from + " and " + to + " refer to each other");
        }
      }
    });
    return violations;
  }

  /**
   * Returns a message for each directory that matches {@code directoryPattern} and is too large.
   */
  List<String> findLargeDirectories(String directoryPattern) {
    Map<String, Integer> fileCounts = new TreeMap<>();
    references.keySet().forEach(file -> fileCounts.merge(getDirectory(file), 1, Integer::sum));
    return fileCounts.entrySet().stream()
        .filter(
            entry -> entry.getKey().matches(directoryPattern) && entry.getValue() > MAX_FILE_COUNT)
        .map(entry ->
            "%s has %d files; the limit is %d"
                .formatted(entry.getKey(), entry.getValue(), MAX_FILE_COUNT))
        .toList();
  }

  /**
   * Returns a message for each reference to a later layer, and for each file in no layer.
   *
   * @param layers patterns of file paths, lowest layer first; the first match is a file's layer
   * @param exemptFiles the files that may refer to any layer
   */
  List<String> findLayerViolations(List<String> layers, Set<String> exemptFiles) {
    List<String> violations = new ArrayList<>();
    references.forEach((from, targets) -> {
      int layer = findLayer(layers, from);
      if (layer < 0) {
        violations.add(from + " is in no layer; add its directory to DependencyCheck");
      } else if (!exemptFiles.contains(from)) {
        targets.stream()
            .filter(to -> findLayer(layers, to) > layer)
            .forEach(
                to -> violations.add(from + " refers to " + to + ", which is in a higher layer"));
      }
    });
    return violations;
  }

  private static int findLayer(List<String> layers, String file) {
    for (int index = 0; index < layers.size(); index++) {
      if (file.matches(layers.get(index))) {
        return index;
      }
    }
    return -1;
  }

  private static String getDirectory(String file) {
    return file.substring(0, Math.max(0, file.lastIndexOf('/')));
  }
}
