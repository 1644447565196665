package com.hadoop.compression.internal.index;

import com.hadoop.compression.internal.CorruptInputException;
import com.hadoop.compression.internal.StreamFormat;
import com.hadoop.compression.internal.file.BlockPosition;
import com.hadoop.compression.internal.file.SeekableSource;
import com.hadoop.compression.internal.file.SourceFiles;
import com.hadoop.compression.internal.loader.NativeLibrary;
import com.hadoop.compression.internal.stream.BlockReader;
import com.hadoop.compression.internal.stream.StreamPaths;
import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.Progressable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Iterates over the block offsets of an lzop file, by reading headers and skipping payloads. */
public final class BlockOffsetIterator implements Closeable {
  /** What {@link #nextOffset} returns after the last block. */
  public static final long END = -1;

  /** Enough for 16 GiB of uncompressed data in blocks of the default size. */
  private static final int BATCH_SIZE = 1 << 16;

  private static final Logger LOG = LoggerFactory.getLogger(BlockOffsetIterator.class);

  private final Path path;
  private final boolean salvages;
  private final SeekableSource file;
  private final long[] offsets = new long[BATCH_SIZE];
  private BlockPosition position = BlockPosition.none();
  private int index = BATCH_SIZE;
  private int count = BATCH_SIZE;

  /** Opens the file. With {@code salvages}, a truncated file ends after its last complete block. */
  public BlockOffsetIterator(FileSystem fs, Path path, boolean salvages, Progressable progress)
      throws IOException {
    NativeLibrary.require();
    this.path = path;
    this.salvages = salvages;
    file = new SeekableSource(SourceFiles.openForHeaderScan(fs, path), progress);
  }

  /**
   * Scans the whole file, and throws if it is corrupt. Call it before the first {@link
   * #nextOffset}.
   */
  public void validateFile() throws IOException {
    readBatch();
    if (count == BATCH_SIZE) {
      while (count == BATCH_SIZE) {
        readBatch();
      }
      position = BlockPosition.none();
      readBatch();
    }
  }

  /** The offset of the next block, or {@link #END} once the file is known to end properly. */
  public long nextOffset() throws IOException {
    if (index == BATCH_SIZE) {
      readBatch();
    }
    return index < count ? offsets[index++] : END;
  }

  private void readBatch() throws IOException {
    try {
      count = scanBatch();
      index = 0;
    } catch (CorruptInputException error) {
      throw SourceFiles.addPath(path, error);
    }
  }

  private int scanBatch() throws IOException {
    boolean isFirstBatch = !position.exists();
    try {
      return IndexNatives2.scanBlockOffsets(file, position.fields, offsets, false);
    } catch (CorruptInputException error) {
      if (isFirstBatch && isEmptyFile()) {
        return 0;
      }
      if (!salvages) {
        throw error;
      }
      int blockCount = IndexNatives2.scanBlockOffsets(file, position.fields, offsets, true);
      if (isFirstBatch && blockCount == 0) {
        throw error;
      }
      LOG.warn(
          "Indexing only the complete blocks of {}: {}",
          StreamPaths.formatPath(path),
          error.getMessage());
      return blockCount;
    }
  }

  /** Whether a reader finds no data and no error, as in a zero-length file. */
  private boolean isEmptyFile() throws IOException {
    BlockReader reader = new BlockReader(file.openStream(0), StreamFormat.ofLzop(), false);
    try {
      return !reader.fill();
    } catch (CorruptInputException notEmpty) {
      return false;
    } finally {
      reader.release();
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
