package com.hadoop.compression.internal.file;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Opens files for a forward pass. Hadoop 3.3 and later take that policy through {@code
 * FileSystem.openFile}, which is called by reflection because the jar also runs on Hadoop 2.
 */
public final class SequentialFiles {
  /** The length of a file whose status the caller does not have. */
  public static final long UNKNOWN_LENGTH = -1;

  private static final Method OPEN_FILE = findOpenFileMethod();

  private SequentialFiles() {}

  /** Opens a file. A known {@code length} saves an object store the request for its status. */
  public static FSDataInputStream open(FileSystem fs, Path path, long length) throws IOException {
    if (OPEN_FILE == null) {
      return fs.open(path);
    }
    try {
      Object builder = OPEN_FILE.invoke(fs, path);
      Method setOption = OPEN_FILE.getReturnType().getMethod("opt", String.class, String.class);
      setOption.invoke(builder, "fs.option.openfile.read.policy", selectReadPolicy(fs, path));
      setOption.invoke(builder, "fs.s3a.experimental.input.fadvise", "sequential"); // Before 3.3.5.
      if (length != UNKNOWN_LENGTH) {
        setOption.invoke(builder, "fs.option.openfile.length", Long.toString(length));
      }
      Future<?> stream = (Future<?>) OPEN_FILE.getReturnType().getMethod("build").invoke(builder);
      return (FSDataInputStream) stream.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while opening " + path.getName());
    } catch (ReflectiveOperationException | ExecutionException e) {
      throw unwrapCause(e);
    }
  }

  /**
   * Under the sequential policy, S3A's analytics stream prefetches 128 MiB from its first read,
   * which for every split is the file's header. Its adaptive policy follows the reads.
   */
  private static String selectReadPolicy(FileSystem fs, Path path)
      throws ReflectiveOperationException {
    Object isAnalyticsStream =
        FileSystem.class
            .getMethod("hasPathCapability", Path.class, String.class)
            .invoke(fs, path, "fs.s3a.input.stream.type.analytics");
    return (Boolean) isAnalyticsStream ? "adaptive" : "sequential";
  }

  private static IOException unwrapCause(Throwable error) {
    boolean isWrapper =
        error instanceof InvocationTargetException
            || error instanceof ExecutionException
            || error instanceof CompletionException
            || error instanceof UncheckedIOException;
    if (isWrapper && error.getCause() != null) {
      return unwrapCause(error.getCause());
    } else if (error instanceof Error) {
      throw (Error) error;
    } else if (error instanceof RuntimeException) {
      throw (RuntimeException) error;
    }
    return error instanceof IOException ? (IOException) error : new IOException(error);
  }

  private static Method findOpenFileMethod() {
    try {
      return FileSystem.class.getMethod("openFile", Path.class);
    } catch (NoSuchMethodException beforeHadoop33) {
      return null;
    }
  }
}
