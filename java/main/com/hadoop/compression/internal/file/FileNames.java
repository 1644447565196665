package com.hadoop.compression.internal.file;

import java.net.URI;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;

/** Classifies the files of an input directory by name. */
public final class FileNames {
  /** The extension of lzop files. */
  public static final String LZO = ".lzo";

  /** The suffix that an index adds to the name of its file. */
  public static final String INDEX_SUFFIX = ".index";

  /** The extension of the indexes of lzop files. */
  public static final String LZO_INDEX = LZO + INDEX_SUFFIX;

  /** The extensions that lzop files have in practice. */
  private static final String LZOP_EXTENSIONS = "\\.(lzo|lzop|LZO|lzo\\.txt)";

  private static final Pattern LZOP_PATTERN = Pattern.compile(LZOP_EXTENSIONS + "\\z");

  private static final Pattern BACKUP_PATTERN =
      Pattern.compile(LZOP_EXTENSIONS + "(\\.(bak|old|orig)|~)\\z");

  /** Hive's LOAD DATA adds a counter to a name that already exists: {@code x.lzo_copy_1.index}. */
  private static final Pattern INDEX_PATTERN =
      Pattern.compile(LZOP_EXTENSIONS + "(_copy_\\d+)*\\.index\\z");

  /** {@code x.tmp} does not match: Hadoop reads it as text. */
  private static final Pattern TEMPORARY_FILE_PATTERN =
      Pattern.compile(
          "\\.(_COPYING_|(lzo|lzop|LZO|lzo\\.index|lzo_deflate|snappy|sz|gz|bz2|deflate|lz4|zst)\\.tmp)\\z");

  private FileNames() {}

  /** Whether the name ends in {@code .lzo} or in another extension of lzop files. */
  public static boolean hasLzopExtension(String name) {
    return LZOP_PATTERN.matcher(name).find();
  }

  /** Whether the name is that of a backup of an lzop file, such as {@code x.lzo.bak}. */
  public static boolean isBackup(String name) {
    return BACKUP_PATTERN.matcher(name).find();
  }

  /** Whether the name ends in {@code .lzo}. */
  public static boolean isLzo(String name) {
    return name.endsWith(LZO);
  }

  /** Whether the name is that of an index. */
  public static boolean isIndex(String name) {
    return INDEX_PATTERN.matcher(name).find();
  }

  /** False for indexes, and for files that an indexer, Flume or {@code fs -put} is writing. */
  public static boolean isDataFile(String name) {
    return !(isIndex(name) || TEMPORARY_FILE_PATTERN.matcher(name).find());
  }

  /**
   * Appends {@code suffix}. {@link Path#suffix} would parse a colon in the name as the end of a
   * scheme.
   */
  public static Path withSuffix(Path path, String suffix) {
    URI uri = path.toUri();
    return new Path(uri.getScheme(), uri.getAuthority(), uri.getPath() + suffix);
  }
}
