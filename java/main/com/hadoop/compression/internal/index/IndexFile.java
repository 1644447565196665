package com.hadoop.compression.internal.index;

import com.hadoop.compression.internal.file.BlockPosition;
import com.hadoop.compression.internal.file.FileNames;
import com.hadoop.compression.internal.file.RetainingSource;
import com.hadoop.compression.internal.file.SeekableSource;
import com.hadoop.compression.internal.file.SequentialFiles;
import com.hadoop.compression.internal.file.SourceFiles;
import com.hadoop.compression.internal.loader.NativeLibrary;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.AccessDeniedException;
import java.util.stream.LongStream;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An open index and its data file. An invalid index is logged and then treated as absent. */
public final class IndexFile implements Closeable {

  private static final Logger LOG = LoggerFactory.getLogger(IndexFile.class);

  /**
   * An index up to this length, enough for 128 GiB of uncompressed data, is read with one request.
   * A longer one is read in pages.
   */
  private static final int MAX_RETAINED_LENGTH = 4 << 20;

  /** How much of the file an index lists. Native code returns the first three by ordinal. */
  public enum Coverage {
    WHOLE_FILE,
    FIRST_MEMBER,
    PARTIAL,
    NOTHING
  }

  private final Path path;
  private final long length;
  private final RetainingSource index;
  private final SeekableSource file;
  private boolean hasWarned;

  private IndexFile(FileSystem fs, Path lzoFile, long length, SeekableSource file)
      throws IOException {
    this.path = getIndexPath(lzoFile);
    this.length = length;
    this.file = file;
    this.index = new RetainingSource(SequentialFiles.open(fs, path, length));
    if (length > MAX_RETAINED_LENGTH) {
      index.stopRetaining();
    }
  }

  /** The path of the index of {@code lzoFile}. */
  public static Path getIndexPath(Path lzoFile) {
    return FileNames.withSuffix(lzoFile, FileNames.INDEX_SUFFIX);
  }

  /**
   * The length of the index of {@code lzoFile}, or -1 if it is absent or inaccessible. Opens no
   * file.
   */
  public static long getIndexLength(FileSystem fs, Path lzoFile) throws IOException {
    try {
      return fs.getFileStatus(getIndexPath(lzoFile)).getLen();
    } catch (FileNotFoundException e) {
      return -1;
    } catch (InterruptedIOException e) {
      throw e;
    } catch (IOException e) {
      // Without list permission, S3 returns "forbidden" for an object that does not exist.
      LOG.warn("Cannot look up the index of {}: {}", lzoFile, e.toString());
      return -1;
    }
  }

  /** Returns null if the index is absent or unreadable. Closing it leaves {@code file} open. */
  public static IndexFile open(FileSystem fs, Path lzoFile, SeekableSource file)
      throws IOException {
    long length = getIndexLength(fs, lzoFile);
    try {
      return length < 0 ? null : new IndexFile(fs, lzoFile, length, file);
    } catch (FileNotFoundException | AccessControlException | AccessDeniedException e) {
      LOG.warn("Not using the index of {}: {}", lzoFile, e.toString());
      return null;
    }
  }

  /**
   * All entries of the index of {@code lzoFile}; none if it is absent or invalid. Without the data
   * file or the native library, only their order is checked.
   */
  public static long[] readOffsets(FileSystem fs, Path lzoFile) throws IOException {
    long entryCount = getIndexLength(fs, lzoFile) / Long.BYTES;
    if (entryCount == 0
        || (NativeLibrary.isLoaded()
            && fs.exists(lzoFile)
            && computeCoverage(fs, lzoFile) == Coverage.NOTHING)) {
      return new long[0];
    }
    LongStream.Builder offsets = LongStream.builder();
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(fs.open(getIndexPath(lzoFile))))) {
      for (long i = 0, previous = -1; i < entryCount; i++) {
        long offset = in.readLong();
        if (offset <= previous) {
          LOG.warn("The index of {} is out of order. It is not used", lzoFile);
          return new long[0];
        }
        offsets.add(offset);
        previous = offset;
      }
    }
    return offsets.build().toArray();
  }

  /** Throws if the file is not an lzop file, or the index shows that it is truncated. */
  static Coverage computeCoverage(FileSystem fs, Path lzoFile) throws IOException {
    return SourceFiles.withOpenFile(
        fs,
        lzoFile,
        file -> {
          try (IndexFile index = open(fs, lzoFile, file)) {
            return index == null
                ? Coverage.NOTHING
                : index.checkCoverage(fs.getFileStatus(lzoFile).getLen(), true);
          }
        });
  }

  /**
   * Compares the first and last entries with the file. With {@code checkAllEntries}, also checks
   * the order of all entries.
   */
  public Coverage checkCoverage(long fileLength, boolean checkAllEntries) throws IOException {
    return runQuery(
        () ->
            Coverage.values()[
                IndexNatives2.checkIndex(file, fileLength, index, length, checkAllEntries)],
        Coverage.NOTHING);
  }

  /**
   * Replaces each of the increasing {@code offsets} with the first entry at or after it. Returns
   * how many have such an entry, or -1 if the index is invalid. It checks the order of the entries
   * and reads only the header of the file.
   */
  public int alignOffsets(long fileLength, long[] offsets) throws IOException {
    return runQuery(() -> IndexNatives2.alignOffsets(file, fileLength, index, length, offsets), -1);
  }

  /** The first listed block at or after each offset; null if one of those entries is invalid. */
  public BlockPosition[] findBlocks(long... offsets) throws IOException {
    return runQuery(
        () -> {
          long[] fields = new long[BlockPosition.FIELD_COUNT * offsets.length];
          IndexNatives2.findListedBlocks(file, index, length, offsets, fields);
          BlockPosition[] positions = new BlockPosition[offsets.length];
          for (int i = 0; i < positions.length; i++) {
            int first = BlockPosition.FIELD_COUNT * i;
            positions[i] = new BlockPosition(fields[first], fields[first + 1]);
          }
          return positions;
        },
        null);
  }

  private interface Query<T> {
    T run() throws IOException;
  }

  private <T> T runQuery(Query<T> query, T resultIfInvalid) throws IOException {
    try {
      index.prefetch(length);
      return query.run();
    } catch (InvalidIndexException | ChecksumException error) {
      warnOnce(error);
      return resultIfInvalid;
    }
  }

  private void warnOnce(IOException error) {
    if (!hasWarned) {
      String cause =
          error instanceof InvalidIndexException
              ? error.getMessage()
              : "cannot be checked: " + error;
      LOG.warn("{} {}. It is not used; delete it, or index the file again", path, cause);
    }
    hasWarned = true;
  }

  @Override
  public void close() throws IOException {
    index.close();
  }
}
