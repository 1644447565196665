package com.hadoop.compression.internal.split;

import com.hadoop.compression.internal.Container;
import com.hadoop.compression.internal.CorruptInputException;
import com.hadoop.compression.internal.StreamFormat;
import com.hadoop.compression.internal.file.BlockPosition;
import com.hadoop.compression.internal.file.RetainingSource;
import com.hadoop.compression.internal.index.IndexFile;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds the first block of the split that begins at an offset. The result depends only on the
 * offset, so a reader can verify where the next split starts.
 */
public final class BlockFinder {
  private static final Logger LOG = LoggerFactory.getLogger(BlockFinder.class);

  final RetainingSource file;

  /** Null if the file cannot be split. */
  final StreamFormat format;

  private final boolean isSearchEnabled;
  private final IndexSupplier indexSupplier;
  private final int lookbackLength;

  /** Opens the index of an lzop file on first use. */
  public interface IndexSupplier {
    /** Returns null if there is no index. */
    IndexFile getIndex() throws IOException;
  }

  /** Reads the start of {@code file}, which decides its format and whether it can be split. */
  public BlockFinder(RetainingSource file, IndexSupplier indexSupplier, Configuration conf)
      throws IOException {
    this.file = file;
    this.indexSupplier = indexSupplier;
    isSearchEnabled = SplitPolicy.isSearchEnabled(conf);
    int detectedFormat = SplitNatives2.detectSplittableFormat(file);
    if (detectedFormat == SplitNatives2.UNSPLITTABLE) {
      format = null;
      lookbackLength = 0;
    } else {
      format =
          detectedFormat == SplitNatives2.LZOP
              ? StreamFormat.ofLzop()
              : StreamFormat.ofSnappyBlockStream();
      lookbackLength =
          SplitNatives2.computeLookbackLength(file, format.container.ordinal(), format.strategy);
    }
    file.pinRetainedBytes();
  }

  /** Whether the file starts as a valid lzop file. */
  public boolean isLzop() {
    return format != null && format.container == Container.LZOP;
  }

  /** Makes the file retain the bytes that {@link #findBlock} reads for {@code offset}. */
  void retainBytesNear(long offset) {
    file.retainFrom(offset - lookbackLength);
  }

  /** Returns the first block at or after {@code offset}. Call {@link #retainBytesNear} first. */
  BlockPosition findBlock(long offset) throws IOException {
    IndexFile index = getIndex();
    BlockPosition[] indexedBlocks = index == null ? null : index.findBlocks(offset);
    if (indexedBlocks != null && indexedBlocks[0].exists()) {
      return indexedBlocks[0];
    }
    BlockPosition position = BlockPosition.none();
    int container = format.container.ordinal();
    if (isSearchEnabled) {
      file.prefetch(offset);
      if (SplitNatives2.findBlock(
          file, container, format.strategy, offset, true, position.fields)) {
        return position;
      }
      LOG.info("Found no verifiable block near byte {}; scanning the headers from byte 0", offset);
    }
    SplitNatives2.findBlock(file, container, format.strategy, offset, false, position.fields);
    return position;
  }

  /**
   * Throws unless the split that begins at {@code end} starts at {@code actual}, the first block
   * that this split has read at or after {@code end}.
   */
  void verifySplitBoundary(BlockPosition actual, long end) throws IOException {
    BlockPosition nextSplitStart = findBlock(end);
    file.stopRetaining();
    if (!SplitNatives2.verifySplitBoundary(file, actual.fields, nextSplitStart.fields)) {
      throw new CorruptInputException(
          String.format(
              "the file cannot be split at byte %s: reading leads to %s, but the next split would"
                  + " start at %s%s. Set %s=false%s, or read the file unsplit by making the minimum"
                  + " split size larger than it",
              end,
              actual,
              nextSplitStart,
              actual.getOffset() == nextSplitStart.getOffset() ? " in another layout" : "",
              SplitPolicy.SEARCH_KEY,
              getIndex() == null ? "" : " and delete the index"));
    }
  }

  private IndexFile getIndex() throws IOException {
    return isLzop() ? indexSupplier.getIndex() : null;
  }
}
