package com.hadoop.compression.internal.split;

import com.hadoop.compression.internal.CorruptInputException;
import com.hadoop.compression.internal.Ranges;
import com.hadoop.compression.internal.StreamFormat;
import com.hadoop.compression.internal.file.RetainingSource;
import com.hadoop.compression.internal.stream.Salvage;
import com.hadoop.compression.internal.stream.StreamPaths;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.SplitCompressionInputStream;
import org.apache.hadoop.util.VersionInfo;
import org.apache.hadoop.util.VersionUtil;

/**
 * A split as Hadoop's line readers expect it from a splittable codec. They read lines while the
 * position is within the split, and then one more. So the position passes the split's end just when
 * a byte of the next split is returned, and no read has bytes of both.
 *
 * <p>Before Hadoop 3.4.1 they also repeat a line if any earlier read ended inside a delimiter. So
 * such bytes are buffered for the next read.
 */
public final class SplitInputStream extends SplitCompressionInputStream {
  private final Delimiters delimiters;
  private final SplitBlockReader blocks;

  /** Null unless salvage is enabled. */
  private final WholeRecordFilter records;

  private final byte[] oneByte = new byte[1];
  private byte[] deferredBytes = Ranges.EMPTY;
  private boolean isInNextSplit;
  private boolean ended;
  private boolean closed;

  /** Finds the first block of the split in {@code in}, which must be seekable. */
  public SplitInputStream(
      InputStream in, StreamFormat format, long start, long end, Configuration conf)
      throws IOException {
    super(in, start, end);
    delimiters = new Delimiters(conf);
    BlockFinder finder = new BlockFinder(new RetainingSource(in), () -> null, conf);
    boolean allowsSplits = SplitPolicy.canHadoopReaderSplit(conf, delimiters);
    boolean salvage = Salvage.isEnabled(conf);
    try {
      blocks = new SplitBlockReader(finder, format, start, end, allowsSplits, salvage);
    } catch (CorruptInputException error) {
      throw error.withPath(StreamPaths.findPath(in));
    }
    records =
        salvage
            ? new WholeRecordFilter(
                blocks::read, blocks.getSalvage(), delimiters.getEffectiveDelimiter(), conf)
            : null;
  }

  @Override
  public long getPos() {
    if (isInNextSplit) {
      return Math.max(getAdjustedEnd() + 1, blocks.getPosition());
    }
    long position = ended ? getAdjustedEnd() : Math.min(getAdjustedEnd(), blocks.getPosition());
    return Math.max(getAdjustedStart(), position);
  }

  @Override
  public int read() throws IOException {
    return read(oneByte, 0, 1) < 0 ? -1 : oneByte[0] & 0xff;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    Ranges.check(target, offset, length);
    if (closed) {
      throw new IOException("Stream closed");
    }
    try {
      int count = readToSafeEnd(target, offset, length);
      ended |= count < 0;
      return count;
    } catch (CorruptInputException error) {
      throw error.withPath(StreamPaths.findPath(in));
    }
  }

  private int readToSafeEnd(byte[] target, int offset, int length) throws IOException {
    int count = Math.min(deferredBytes.length, length);
    System.arraycopy(deferredBytes, 0, target, offset, count);
    if (count == length) {
      deferredBytes = Arrays.copyOfRange(deferredBytes, count, deferredBytes.length);
      return count;
    }
    do {
      boolean hasMore = records == null ? blocks.fill() : records.fill();
      if (!hasMore || (count > 0 && blocks.isPastEnd() != isInNextSplit)) {
        deferredBytes = Ranges.EMPTY;
        return count > 0 ? count : -1;
      }
      isInNextSplit = blocks.isPastEnd();
      count +=
          records == null
              ? blocks.read(target, offset + count, length - count)
              : records.read(target, offset + count, length - count);
      int safeEnd = delimiters.findLastSafeEnd(target, offset, offset + count);
      deferredBytes = Arrays.copyOfRange(target, safeEnd, offset + count);
      if (safeEnd > offset) {
        return safeEnd - offset;
      }
    } while (count < length);
    rejectOnOldHadoop(length);
    deferredBytes = Ranges.EMPTY;
    return count;
  }

  /** Allows a {@code length} of 1, which no line reader requests. */
  private static void rejectOnOldHadoop(int length) throws IOException {
    if (length > 1 && VersionUtil.compareVersions(VersionInfo.getVersion(), "3.4.1") < 0) {
      throw new CorruptInputException(
          length
              + " bytes in a row could each start a record delimiter, which makes Hadoop before"
              + " 3.4.1 repeat a record of a split file; raise io.file.buffer.size, or use a codec"
              + " that is not splittable");
    }
  }

  @Override
  public void resetState() throws IOException {
    throw new IOException("the stream of a split cannot be reset");
  }

  @Override
  public void close() throws IOException {
    closed = true;
    blocks.close();
    super.close();
  }
}
