package com.hadoop.compression.internal.split;

import com.hadoop.compression.internal.stream.Salvage;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;

/**
 * Decides whether a configuration allows files to be split. An engine may split a file without
 * asking the input format, so the readers apply the policy too: the split at offset 0 then reads
 * the whole file.
 */
public final class SplitPolicy {
  static final String SEARCH_KEY = "io.compression.codec.lzo.split.search";

  private SplitPolicy() {}

  /** Whether the LZO text input formats may plan several splits for a file. */
  public static boolean canPlanSplits(Configuration conf) {
    return canLzoReaderSplit(conf) && !skipsHeaderOrFooter(conf);
  }

  /** Whether the record reader of the LZO text input formats can read part of a file. */
  public static boolean canLzoReaderSplit(Configuration conf) {
    return !Salvage.isEnabled(conf)
        && !Delimiters.overlapsItself(Delimiters.getConfiguredDelimiter(conf));
  }

  /** Whether Hadoop's line readers can read part of a file through a splittable codec. */
  static boolean canHadoopReaderSplit(Configuration conf, Delimiters delimiters) {
    // At the end of a split, Hadoop's newer reader truncates an overlong line instead of skipping
    // it.
    boolean limitsLineLength =
        conf.getInt(LineRecordReader.MAX_LINE_LENGTH, Integer.MAX_VALUE) < Integer.MAX_VALUE;
    return canPlanSplits(conf) && !limitsLineLength && !delimiters.isUnsafeForHadoopSplits();
  }

  /** Whether a reader may search for a block near an offset, instead of scanning from byte 0. */
  public static boolean isSearchEnabled(Configuration conf) {
    return conf.getBoolean(SEARCH_KEY, true);
  }

  /**
   * Whether the Hive table, whose properties Hive copies into the job, has header or footer lines.
   * Hive may drop that many lines from every split, so one split must contain the whole file.
   */
  public static boolean skipsHeaderOrFooter(Configuration conf) {
    return Stream.of("skip.header.line.count", "skip.footer.line.count")
        .anyMatch(key -> !conf.getTrimmed(key, "0").equals("0"));
  }
}
