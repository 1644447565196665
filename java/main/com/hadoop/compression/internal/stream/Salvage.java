package com.hadoop.compression.internal.stream;

import com.hadoop.compression.internal.CorruptInputException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What one reader does about corrupt input: it throws an error that names the file or, if the user
 * has enabled salvage, logs and counts the ranges that it skips.
 */
public final class Salvage {
  /** The one setting, for all formats. */
  public static final String KEY = "io.compression.codec.lzo.salvage";

  private static final int MAX_LOGGED_GAPS = 100;

  private final InputStream source;
  private final boolean isRequested;
  private boolean isForbidden;
  private String path;

  private String firstError;
  private boolean hasValidBlock;

  /** Whether the reader may be in a group of chunks whose length was lost in a gap. */
  private boolean isGroupLengthUnknown;

  /** The error at the start of the current gap, or null. */
  private String gapError;

  private long gapOffset;
  private long gapCount;
  private long skippedByteCount;

  Salvage(InputStream source, boolean isRequested) {
    this.source = source;
    this.isRequested = isRequested;
  }

  /** Whether the configuration enables salvage. */
  public static boolean isEnabled(Configuration conf) {
    return conf.getBoolean(KEY, false);
  }

  /** How often data is missing from what was returned so far, a lost ending included. */
  public long getGapCount() {
    return gapCount;
  }

  /** How many compressed bytes were skipped. */
  public long getSkippedByteCount() {
    return skippedByteCount;
  }

  /** Sets the path for messages, which is otherwise looked up in the source stream. */
  public void setPath(Path path) {
    this.path = StreamPaths.formatPath(path);
  }

  boolean isActive() {
    return isRequested && !isForbidden;
  }

  boolean isForbidden() {
    return isForbidden;
  }

  /** A gap in a segment of a SequenceFile or RCFile would pair keys with the wrong values. */
  void forbid() {
    isForbidden = true;
  }

  /** Records that a gap starts at {@code offset}, or throws if salvage is not active. */
  void handleError(CorruptInputException error, long offset) throws CorruptInputException {
    if (isForbidden) {
      throw error.withPath(findPath());
    }
    if (!isRequested) {
      String advice = " (" + KEY + "=true reads whatever can be verified)";
      throw new CorruptInputException(error.getMessage() + advice).withPath(findPath());
    }
    if (gapError == null) {
      gapError = error.getMessage();
      gapOffset = offset;
      firstError = firstError == null ? gapError : firstError;
    }
  }

  /** Records that the file has a valid block at {@code offset}, which ends any gap. */
  void recordValidBlock(long offset) {
    hasValidBlock = true;
    if (gapError != null) {
      endGap(offset, false);
    }
  }

  /** Ends any gap at the end of the file, and throws if that leaves no block at all. */
  void recordEnd(long fileLength) throws CorruptInputException {
    if (gapError == null) {
      return;
    }
    if (!hasValidBlock && fileLength > 0) {
      throw new CorruptInputException(
              "salvage found no valid block in " + fileLength + " bytes; first error " + firstError)
          .withPath(findPath());
    }
    endGap(fileLength, true);
  }

  void logEmptyFile() {
    getLogger().info("{}The file is empty, so it has no rows", formatPathPrefix());
  }

  private void endGap(long offset, boolean atEnd) {
    long skippedLength = offset - gapOffset;
    // The end of a group of unknown length is reported as an error too, but loses nothing.
    boolean losesData = skippedLength > 0 || atEnd || !isGroupLengthUnknown;
    isGroupLengthUnknown = skippedLength > 0;
    if (losesData) {
      gapCount++;
      skippedByteCount += skippedLength;
      if (gapCount <= MAX_LOGGED_GAPS || atEnd) {
        getLogger()
            .warn(
                "{}Salvage skipped {} compressed bytes ({} in {} gaps so far) because of corrupt"
                    + " data {}",
                formatPathPrefix(),
                skippedLength,
                skippedByteCount,
                gapCount,
                gapError);
      }
    }
    gapError = null;
  }

  private String formatPathPrefix() {
    return findPath() == null ? "" : path + ": ";
  }

  private String findPath() {
    if (path == null) {
      path = StreamPaths.findPath(source);
    }
    return path;
  }

  /** Not a constant, whose failed initialization on a full heap or stack would be permanent. */
  private static Logger getLogger() {
    return LoggerFactory.getLogger(Salvage.class);
  }
}
