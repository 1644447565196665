package com.hadoop.compression.internal.index;

import com.hadoop.compression.internal.file.FileNames;
import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.util.Progressable;

/**
 * Writes an index to a temporary file. {@link #commit} renames it; closing without a commit deletes
 * it.
 */
public final class IndexWriter implements Closeable {
  /** The suffix that the temporary file adds to the name of the data file. */
  public static final String SUFFIX = FileNames.INDEX_SUFFIX + ".tmp";

  private final FileSystem fs;
  private final Path temporaryPath;
  private final Path indexPath;
  private final FSDataOutputStream out;
  private boolean committed;

  /** Creates the temporary file, overwriting that of an earlier attempt. */
  public IndexWriter(FileSystem fs, Path lzoFile) throws IOException {
    this.fs = fs;
    temporaryPath = FileNames.withSuffix(lzoFile, SUFFIX);
    indexPath = IndexFile.getIndexPath(lzoFile);
    out = fs.create(temporaryPath, true);
  }

  /**
   * Writes the index of {@code lzoFile}. An old index stays unless the new one is complete. With
   * {@code salvages}, the index of a truncated file lists its complete blocks.
   */
  public static void writeIndex(
      FileSystem fs, Path lzoFile, boolean salvages, Progressable progress) throws IOException {
    try (BlockOffsetIterator blocks = new BlockOffsetIterator(fs, lzoFile, salvages, progress);
        IndexWriter index = new IndexWriter(fs, lzoFile)) {
      for (long offset = blocks.nextOffset();
          offset != BlockOffsetIterator.END;
          offset = blocks.nextOffset()) {
        index.add(offset);
      }
      index.commit();
    }
  }

  /** Appends the entry for one block. */
  public void add(long offset) throws IOException {
    out.writeLong(offset);
  }

  /** Replaces any old index. */
  public void commit() throws IOException {
    out.close();
    fs.delete(indexPath, false);
    if (!fs.rename(temporaryPath, indexPath)) {
      throw new IOException("could not rename " + temporaryPath + " to " + indexPath);
    }
    committed = true;
  }

  @Override
  public void close() throws IOException {
    if (!committed) {
      // HDFS would throw the caller's own exception again, which cannot suppress itself.
      IOUtils.closeStream(out);
      fs.delete(temporaryPath, false);
    }
  }
}
