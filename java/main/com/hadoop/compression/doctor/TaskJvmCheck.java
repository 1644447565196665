package com.hadoop.compression.doctor;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/** Finds settings that would hide, from MapReduce tasks, the libraries that this JVM can see. */
final class TaskJvmCheck {
  private static final String TOPIC = "task JVMs";
  private static final String ADMIN_ENV_KEY = "mapreduce.admin.user.env";
  private static final Pattern PATH_OPTION =
      Pattern.compile("-Djava\\.library\\.path=[\"']?([^\\s\"']*)");
  private static final Pattern PATH_VARIABLE =
      Pattern.compile("(?:^|,)\\s*LD_LIBRARY_PATH=([^,]*)");

  /** The start of a variable that only the node which runs the task can expand. */
  private static final Pattern VARIABLE = Pattern.compile("\\$|\\{\\{");

  private final Configuration conf;
  private final Report report;

  private TaskJvmCheck(Configuration conf, Report report) {
    this.conf = conf;
    this.report = report;
  }

  static void run(Configuration conf, Report report) {
    TaskJvmCheck check = new TaskJvmCheck(conf, report);
    check.checkTasks("map");
    check.checkTasks("reduce");
  }

  private void checkTasks(String taskType) {
    String adminKey = "mapreduce.admin." + taskType + ".child.java.opts";
    String userKey =
        getEffectiveKey("mapreduce." + taskType + ".java.opts", "mapred.child.java.opts");
    boolean needsSnappy =
        (conf.get(adminKey, "") + conf.get(userKey, ""))
            .contains("-D" + SnappyCheck.SYSTEM_LIBRARY_PROPERTY + "=true");
    Optional<File> directory = findLibraryDirectory(needsSnappy ? "snappyjava" : "gplcompression");
    if (directory.isPresent()) {
      checkLibraryPath(taskType, directory.get(), userKey, adminKey);
    } else if (needsSnappy) {
      report.printProblem(
          TOPIC,
          taskType + " tasks are told to load libsnappyjava.so, which is not on java.library.path",
          "run install.sh, or drop -D"
              + SnappyCheck.SYSTEM_LIBRARY_PROPERTY
              + " from their options");
    } else {
      report.printOk(TOPIC, taskType + " tasks need no library path: the jar has the library");
    }
  }

  private void checkLibraryPath(String taskType, File directory, String userKey, String adminKey) {
    // The last -Djava.library.path applies; without one, the JVM uses LD_LIBRARY_PATH.
    String key = findLastMatch(PATH_OPTION, userKey) == null ? adminKey : userKey;
    String path = findLastMatch(PATH_OPTION, key);
    String setting = "-Djava.library.path";
    if (path == null && conf.get(ADMIN_ENV_KEY) != null) {
      key = ADMIN_ENV_KEY;
      setting = "LD_LIBRARY_PATH";
      // YARN joins the two, the user's after the administrator's.
      String envKey = getEffectiveKey("mapreduce." + taskType + ".env", "mapred.child.env");
      path = getEnvironmentPath(ADMIN_ENV_KEY) + File.pathSeparator + getEnvironmentPath(envKey);
    }
    if (path == null) {
      report.printOk(TOPIC, taskType + " tasks keep Hadoop's default library path");
    } else if (containsDirectory(path, directory)) {
      report.printOk(TOPIC, taskType + " tasks have " + directory + " on their library path");
    } else if (VARIABLE.matcher(path).find()) {
      report.printNote(
          TOPIC, "make sure that " + setting + " in " + key + " leads to " + directory);
    } else {
      report.printProblem(
          TOPIC,
          key + " leaves " + directory + " off the library path of " + taskType + " tasks",
          "add that directory to " + setting + " in " + key + " (mapred-site.xml)");
    }
  }

  private String getEffectiveKey(String key, String fallbackKey) {
    return conf.get(key) == null ? fallbackKey : key;
  }

  /** Hadoop 3 also accepts each variable as a separate key. */
  private String getEnvironmentPath(String key) {
    String listed = findLastMatch(PATH_VARIABLE, key);
    return conf.get(key + ".LD_LIBRARY_PATH", listed == null ? "" : listed);
  }

  private String findLastMatch(Pattern pattern, String key) {
    String value = null;
    for (Matcher match = pattern.matcher(conf.get(key, "")); match.find(); ) {
      value = match.group(1);
    }
    return value;
  }

  private static boolean containsDirectory(String path, File directory) {
    return Arrays.stream(path.split(File.pathSeparator))
        .anyMatch(entry -> !entry.isEmpty() && isSameFile(new File(entry.trim()), directory));
  }

  private static boolean isSameFile(File first, File second) {
    try {
      return Files.isSameFile(first.toPath(), second.toPath());
    } catch (IOException e) {
      return false;
    }
  }

  private static Optional<File> findLibraryDirectory(String library) {
    return Arrays.stream(System.getProperty("java.library.path", "").split(File.pathSeparator))
        .map(entry -> new File(entry).getAbsoluteFile())
        .filter(directory -> new File(directory, System.mapLibraryName(library)).exists())
        .findFirst();
  }
}
