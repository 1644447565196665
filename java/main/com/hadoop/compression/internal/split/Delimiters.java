package com.hadoop.compression.internal.split;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;

/** The record delimiters that a caller of a splittable codec may be looking for. */
public final class Delimiters {
  private static final String KEY = "textinputformat.record.delimiter";

  private final List<byte[]> candidates = new ArrayList<>();
  private final byte[] hadoopDelimiter;
  private String sparkDelimiter;
  private String nonUtf8Encoding;

  /** Reads Hadoop's key, and Spark's options, whose keys are case-insensitive. */
  Delimiters(Configuration conf) {
    addCandidate("\r\n");
    addCandidate(conf.get(KEY));
    hadoopDelimiter = getConfiguredDelimiter(conf);
    for (Map.Entry<String, String> setting : conf) {
      String key = setting.getKey();
      if (key.equalsIgnoreCase("lineSep")) {
        sparkDelimiter = setting.getValue();
        addCandidate(sparkDelimiter);
      } else if (key.equalsIgnoreCase("encoding") || key.equalsIgnoreCase("charset")) {
        nonUtf8Encoding =
            setting.getValue().matches("(?i)utf-?8") ? nonUtf8Encoding : setting.getValue();
      }
    }
  }

  /** Hadoop's custom delimiter, or null for LF, CR and CR LF. */
  public static byte[] getConfiguredDelimiter(Configuration conf) {
    return encodeDelimiter(conf.get(KEY));
  }

  /** The delimiter that the line reader uses, or null for LF, CR and CR LF. */
  byte[] getEffectiveDelimiter() {
    if (sparkDelimiter == null || sparkDelimiter.isEmpty()) {
      return hadoopDelimiter;
    }
    return sparkDelimiter.getBytes(
        nonUtf8Encoding == null ? StandardCharsets.UTF_8 : Charset.forName(nonUtf8Encoding));
  }

  /**
   * Whether two matches can overlap, as in "|||". Their positions then depend on all preceding
   * text.
   */
  static boolean overlapsItself(byte[] delimiter) {
    return delimiter != null
        && getTrailingPrefixLength(delimiter, delimiter, 1, delimiter.length) > 0;
  }

  /** Whether Hadoop's line readers could return wrong records at a split boundary. */
  boolean isUnsafeForHadoopSplits() {
    return nonUtf8Encoding != null || candidates.stream().anyMatch(Delimiters::repeatsFirstByte);
  }

  /** Such a delimiter overlaps itself, or Hadoop can miss it where a read ends inside it. */
  private static boolean repeatsFirstByte(byte[] delimiter) {
    return IntStream.range(1, delimiter.length).anyMatch(index -> delimiter[index] == delimiter[0]);
  }

  /**
   * The largest index from {@code start} to {@code end} that is not inside a possible delimiter.
   */
  int findLastSafeEnd(byte[] text, int start, int end) {
    int safeEnd = end;
    for (int previousEnd = -1; safeEnd != previousEnd; ) {
      previousEnd = safeEnd;
      for (byte[] delimiter : candidates) {
        safeEnd -= getTrailingPrefixLength(delimiter, text, start, safeEnd);
      }
    }
    return safeEnd;
  }

  /**
   * Whether the first {@code length} bytes of {@code delimiter} end at index {@code end} of {@code
   * text}.
   */
  public static boolean matchesBefore(byte[] delimiter, int length, byte[] text, int end) {
    for (int i = 0; i < length; i++) {
      if (text[end - length + i] != delimiter[i]) {
        return false;
      }
    }
    return true;
  }

  /** The length of the longest proper prefix of the delimiter that the text ends in. */
  private static int getTrailingPrefixLength(byte[] delimiter, byte[] text, int start, int end) {
    int length = Math.min(delimiter.length - 1, end - start);
    while (!matchesBefore(delimiter, length, text, end)) {
      length--;
    }
    return length;
  }

  private void addCandidate(String delimiter) {
    byte[] bytes = encodeDelimiter(delimiter);
    if (bytes != null) {
      candidates.add(bytes);
    }
  }

  private static byte[] encodeDelimiter(String delimiter) {
    return delimiter == null || delimiter.isEmpty()
        ? null
        : delimiter.getBytes(StandardCharsets.UTF_8);
  }
}
