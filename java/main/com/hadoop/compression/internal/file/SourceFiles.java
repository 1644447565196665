package com.hadoop.compression.internal.file;

import com.hadoop.compression.internal.CorruptInputException;
import com.hadoop.compression.internal.stream.StreamPaths;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Opens files for native code, and adds their paths to its errors, which have only offsets. */
public final class SourceFiles {
  private static final int HEADER_SCAN_BUFFER_SIZE = 4096;

  private SourceFiles() {}

  /** An operation on an open file. */
  public interface Callback<T> {
    /** The file is closed afterwards. */
    T apply(SeekableSource file) throws IOException;
  }

  /**
   * Opens a file with a small buffer. A typical cluster's buffer size would make each header read
   * fetch most of its block.
   */
  public static FSDataInputStream openForHeaderScan(FileSystem fs, Path path) throws IOException {
    return fs.open(path, HEADER_SCAN_BUFFER_SIZE);
  }

  /** Opens a file, calls {@code callback}, and closes the file. */
  public static <T> T withOpenFile(FileSystem fs, Path path, Callback<T> callback)
      throws IOException {
    try (FSDataInputStream in = openForHeaderScan(fs, path)) {
      return callback.apply(new SeekableSource(in));
    } catch (CorruptInputException error) {
      throw addPath(path, error);
    }
  }

  /** A copy of {@code error} whose message is prefixed with {@code path}. */
  public static CorruptInputException addPath(Path path, CorruptInputException error) {
    return error.withPath(StreamPaths.formatPath(path));
  }
}
