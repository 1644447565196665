package com.hadoop.compression.lzo;

import com.hadoop.compression.internal.file.FileNames;
import org.apache.hadoop.conf.Configuration;

/** The settings and file names that both LZO text input formats use. */
public abstract class LzoInputFormatCommon {
  /** Makes the input formats skip every file that is not an LZO file. */
  public static final String IGNORE_NONLZO_KEY = "lzo.text.input.format.ignore.nonlzo";

  /** Applies to a listing without LZO files; one with both kinds needs an explicit value. */
  public static final boolean DEFAULT_IGNORE_NONLZO = false;

  /** The extension of index files. */
  public static final String FULL_LZO_INDEX_SUFFIX = FileNames.LZO_INDEX;

  /** The value of {@link #IGNORE_NONLZO_KEY}. */
  public static boolean getIgnoreNonLzoProperty(Configuration conf) {
    return conf.getBoolean(IGNORE_NONLZO_KEY, DEFAULT_IGNORE_NONLZO);
  }

  /** Whether the name ends in {@code .lzo}. */
  public static boolean isLzoFile(String filename) {
    return FileNames.isLzo(filename);
  }

  /** Whether the name ends in {@code .lzo.index}. */
  public static boolean isLzoIndexFile(String filename) {
    return filename.endsWith(FULL_LZO_INDEX_SUFFIX);
  }
}
