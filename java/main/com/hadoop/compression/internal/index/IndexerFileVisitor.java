package com.hadoop.compression.internal.index;

import com.hadoop.compression.internal.CorruptInputException;
import com.hadoop.compression.internal.file.FileNames;
import com.hadoop.compression.internal.stream.Salvage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Visits the {@code .lzo} files that need an index, for both indexers, and continues after errors.
 */
public final class IndexerFileVisitor {
  /** A running job is still writing the files under a directory of this name. */
  private static final String TEMPORARY_DIRECTORY = "_temporary";

  private static final Logger LOG = LoggerFactory.getLogger(IndexerFileVisitor.class);

  /** The operation on each file that needs an index. */
  public interface Action {
    /** A failure is logged and counted. */
    void apply(FileSystem fs, Path lzoFile) throws IOException;
  }

  private final Configuration conf;
  private final Action action;
  private int failureCount;
  private String firstFailure;

  /** Performs no I/O. */
  public IndexerFileVisitor(Configuration conf, Action action) {
    this.conf = conf;
    this.action = action;
  }

  /** The command line of an indexer. */
  public static String formatUsage(Class<?> indexer) {
    return "Usage: hadoop jar hadoop-lzo-rs.jar "
        + indexer.getName()
        + " [generic options] <file.lzo | directory | glob> ...";
  }

  /** Throws if any path or file has failed so far. */
  public void requireSuccess() throws IOException {
    if (failureCount > 0) {
      String suffix = failureCount > 1 ? " (and " + (failureCount - 1) + " more; see the log)" : "";
      throw new IOException(firstFailure + suffix);
    }
  }

  /**
   * Returns whether nothing has failed. Prints the first failure to standard error, since logging
   * may be disabled.
   */
  public boolean reportSuccess() {
    try {
      requireSuccess();
      return true;
    } catch (IOException e) {
      System.err.println(e.getMessage());
      return false;
    }
  }

  /**
   * Like {@link #visit(Path)} for a command-line argument, but records an invalid argument as a
   * failure instead of throwing.
   */
  public void visitArgument(String argument) {
    try {
      visit(new Path(argument));
    } catch (IOException | IllegalArgumentException e) {
      recordFailure(argument, e);
    }
  }

  /**
   * Visits a file, a tree or the matches of a glob, and throws only if there is none. A path that
   * exists is not expanded.
   */
  public void visit(Path root) throws IOException {
    FileSystem fs = root.getFileSystem(conf);
    for (FileStatus status : findMatches(fs, root)) {
      visit(fs, status);
    }
  }

  private static FileStatus[] findMatches(FileSystem fs, Path pattern) throws IOException {
    try {
      return new FileStatus[] {fs.getFileStatus(pattern)};
    } catch (FileNotFoundException notFound) {
      FileStatus[] matches = fs.globStatus(pattern);
      if (matches == null || matches.length == 0) {
        throw notFound;
      }
      // A wildcard does not enter a temporary directory.
      int namedCount = countTemporaryDirectories(fs.makeQualified(pattern));
      return Arrays.stream(matches)
          .filter(match -> countTemporaryDirectories(match.getPath()) <= namedCount)
          .toArray(FileStatus[]::new);
    }
  }

  private static int countTemporaryDirectories(Path path) {
    return Collections.frequency(
        Arrays.asList(path.toUri().getPath().split(Path.SEPARATOR)), TEMPORARY_DIRECTORY);
  }

  private void visit(FileSystem fs, FileStatus status) {
    Path path = status.getPath();
    try {
      if (status.isDirectory()) {
        for (FileStatus child : fs.listStatus(path)) {
          if (!child.getPath().getName().equals(TEMPORARY_DIRECTORY)) {
            visit(fs, child);
          }
        }
      } else if (FileNames.isLzo(path.getName()) && needsIndex(fs, path)) {
        action.apply(fs, path);
      }
    } catch (IOException e) {
      recordFailure(path, e);
    }
  }

  private boolean needsIndex(FileSystem fs, Path path) throws IOException {
    try {
      return IndexFile.getIndexLength(fs, path) <= 0 || !hasValidIndex(fs, path);
    } catch (CorruptInputException error) {
      // The old index may be the only evidence that the file is truncated.
      if (!Salvage.isEnabled(conf)) {
        throw error;
      }
      LOG.warn("Indexing again, because salvage is enabled: {}", error.getMessage());
      return true;
    }
  }

  private static boolean hasValidIndex(FileSystem fs, Path path) throws IOException {
    switch (IndexFile.computeCoverage(fs, path)) {
      case WHOLE_FILE:
      case FIRST_MEMBER:
        LOG.info("{} already has a valid index", path);
        return true;
      default:
        return false;
    }
  }

  private void recordFailure(Object path, Exception cause) {
    boolean includesPath = cause instanceof CorruptInputException;
    String message = "Cannot index " + (includesPath ? cause.getMessage() : path + ": " + cause);
    LOG.error(message);
    if (failureCount++ == 0) {
      firstFailure = message;
    }
  }
}
