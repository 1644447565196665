package com.hadoop.compression.internal.split;

import com.hadoop.compression.internal.StreamFormat;
import com.hadoop.compression.internal.file.BlockPosition;
import com.hadoop.compression.internal.stream.BlockReader;
import com.hadoop.compression.internal.stream.Salvage;
import java.io.Closeable;
import java.io.IOException;

/**
 * Reads uncompressed bytes, starting at the first block of a split. A split owns the blocks that
 * start inside it. Its last record may continue in later blocks, so those can be read too.
 *
 * <p>Before returning the first such block, or the end of the file, it verifies that the next split
 * starts exactly there. The first split starts at a real block, so by induction, if all tasks of a
 * job succeed, every block had exactly one owner.
 *
 * <p>The file is read in one forward pass. The first blocks come from the bytes that the search for
 * them has fetched, and the verification uses bytes that were retained on the way.
 */
public final class SplitBlockReader implements Closeable {
  private final BlockFinder finder;
  private final BlockReader reader;
  private final long end;
  private final long startOffset;
  private final boolean isEmpty;
  private long firstBlockOffset = -1;
  private long latestBlockEnd = -1;
  private boolean isPastEnd;
  private IOException failure;

  /**
   * Finds the first block. Unless the file's format and {@code allowsSplits}, the decision of
   * {@link SplitPolicy}, both allow splits, the split at offset 0 owns the whole file and the
   * others are empty. {@code expectedFormat} is tried first for a file whose format cannot be
   * split.
   */
  public SplitBlockReader(
      BlockFinder finder,
      StreamFormat expectedFormat,
      long start,
      long end,
      boolean allowsSplits,
      boolean salvage)
      throws IOException {
    this.finder = finder;
    boolean isSplittable = allowsSplits && finder.format != null;
    this.end = isSplittable ? end : Long.MAX_VALUE;
    BlockPosition first = BlockPosition.none();
    boolean findsFirstBlock = isSplittable && 0 < start && start < end;
    if (findsFirstBlock) {
      finder.retainBytesNear(start);
      first = finder.findBlock(start);
    }
    finder.retainBytesNear(this.end);
    isEmpty = start >= end || (start > 0 && !(first.exists() && first.getOffset() < end));
    startOffset = isEmpty || start == 0 ? 0 : first.getOffset();
    reader =
        new BlockReader(
            finder.file.openStream(startOffset),
            finder.format == null ? expectedFormat : finder.format,
            salvage);
    if (startOffset > 0) {
      reader.moveTo(startOffset, first.getParserState());
    } else if (findsFirstBlock) {
      finder.verifySplitBoundary(first, end);
    } else if (start == 0 && isEmpty) {
      reader.fill(); // Reports a zero-length file, which has no other split.
    }
  }

  /** Fetches a block if no decoded byte is left; returns false at the end. */
  public boolean fill() throws IOException {
    return checkReadable() && checkSplitEnd(reader.fill());
  }

  /** Reads at least one byte, from one block, or returns -1. */
  public int read(byte[] target, int offset, int length) throws IOException {
    if (!checkReadable()) {
      return -1;
    }
    int count = reader.read(target, offset, length);
    checkSplitEnd(count >= 0);
    return count;
  }

  /** Whether the latest block belongs to a later split. */
  public boolean isPastEnd() {
    return isPastEnd;
  }

  /** Whether the reader has reached the end of the file, and no end marker followed a block. */
  public boolean hasEndedAtBlock() {
    return reader.hasEnded() && (latestBlockEnd < 0 || getPosition() == latestBlockEnd);
  }

  /** The offset in the file at which the latest block ends. */
  public long getPosition() {
    return startOffset + reader.getBytesRead();
  }

  /** The counts of skipped input; zero unless salvage is enabled. */
  public Salvage getSalvage() {
    return reader.getSalvage();
  }

  /** Returns the buffers to the pool. The file stays open. */
  @Override
  public void close() {
    if (failure == null) {
      failure = new IOException("Stream closed");
    }
    reader.release();
  }

  private boolean checkReadable() throws IOException {
    if (failure != null) {
      throw failure;
    }
    return !isEmpty;
  }

  private boolean checkSplitEnd(boolean hasBlock) throws IOException {
    latestBlockEnd = hasBlock ? getPosition() : latestBlockEnd;
    if (isPastEnd) {
      return hasBlock;
    }
    if (hasBlock) {
      long offset = reader.getBlockOffset();
      // The file's first block belongs to the split at 0, even if that ends inside the header.
      firstBlockOffset = firstBlockOffset < 0 ? offset : firstBlockOffset;
      if (offset >= end && offset != firstBlockOffset) {
        crossSplitBoundary(new BlockPosition(offset, reader.getBlockParserState()));
      }
    } else if (end < getPosition()) {
      crossSplitBoundary(BlockPosition.none());
    }
    return hasBlock;
  }

  private void crossSplitBoundary(BlockPosition nextBlock) throws IOException {
    try {
      finder.verifySplitBoundary(nextBlock, end);
      isPastEnd = true;
    } catch (IOException e) {
      failure = e;
      throw e;
    }
  }
}
