package com.hadoop.compression.internal;

import java.io.IOException;

/**
 * The input violates its format, as opposed to an invalid setting or an I/O failure. It is not an
 * {@code EOFException}, even for a truncated file, because Hadoop treats that as a normal end of
 * input.
 */
public final class CorruptInputException extends IOException {
  private static final long serialVersionUID = 1L;

  /** The message without the file's path. */
  private final String detail;

  /** The message names the offset and the cause. */
  public CorruptInputException(String message) {
    this(null, message);
  }

  private CorruptInputException(String path, String detail) {
    super(path == null ? detail : path + ": " + detail);
    this.detail = detail;
  }

  /**
   * A copy whose message is prefixed with {@code path}, replacing any earlier path; this instance
   * if {@code path} is null.
   */
  public CorruptInputException withPath(String path) {
    if (path == null) {
      return this;
    }
    CorruptInputException copy = new CorruptInputException(path, detail);
    copy.setStackTrace(getStackTrace());
    return copy;
  }
}
