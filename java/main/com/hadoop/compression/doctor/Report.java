package com.hadoop.compression.doctor;

import java.io.PrintStream;

/** Prints the result of each check, and counts the problems. */
final class Report {
  private final PrintStream out;
  private int problemCount;

  Report(PrintStream out) {
    this.out = out;
  }

  void printOk(String topic, String finding) {
    printLine("ok", topic, finding);
  }

  /** Prints a finding that is not a problem. */
  void printNote(String topic, String finding) {
    printLine("note", topic, finding);
  }

  void printProblem(String topic, String finding, String fix) {
    problemCount++;
    printLine("PROBLEM", topic, finding);
    printLine("", "fix:", fix);
  }

  /** Prints the problem count, and returns whether it is 0. */
  boolean printSummary() {
    out.println();
    out.println(problemCount == 0 ? "No problems found." : "Problems found: " + problemCount);
    return problemCount == 0;
  }

  /** The innermost cause, which is the one that names the missing class or file. */
  static String formatRootCause(Throwable failure) {
    return failure.getCause() == null ? failure.toString() : formatRootCause(failure.getCause());
  }

  private void printLine(String status, String topic, String text) {
    for (String textLine : text.split("\n")) {
      out.printf("%-8s %-13s %s%n", status, topic, textLine);
      status = "";
      topic = "";
    }
  }
}
