package com.hadoop.compression.internal.file;

import com.hadoop.compression.internal.stream.InputBuffer;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.TreeMap;

/**
 * A file that is read in one forward pass, although the block search and the block reader visit
 * some ranges twice. It retains a bounded window of what it reads, and serves repeated reads from
 * there. On an object store a backward seek costs a request, and makes S3A use a request for each
 * later read.
 */
public final class RetainingSource extends SeekableSource {
  /** The maximum length of the window. A search reads at most 16 MiB on each side of its offset. */
  private static final int MAX_WINDOW_LENGTH = 64 << 20;

  private static final int MIN_SEGMENT_LENGTH = 16 << 10;

  /** Below G1's threshold for humongous objects. */
  private static final int MAX_SEGMENT_LENGTH = 256 << 10;

  /** After a backward seek, each read may be a request, so reads are this long. */
  private static final int RANDOM_ACCESS_SEGMENT_LENGTH = 4 << 20;

  /** The retained ranges, by offset. They do not overlap. */
  private final TreeMap<Long, byte[]> segments = new TreeMap<>();

  private long pinnedLength;
  private long windowStart;
  private boolean hasSeekedBackward;

  /** The window starts at offset 0. Throws unless {@code stream} is seekable. */
  public RetainingSource(InputStream stream) throws IOException {
    super(stream);
  }

  /** Keeps everything that has been read so far, such as the file's header, until the end. */
  public void pinRetainedBytes() {
    pinnedLength = getEnd(segments.lastEntry());
  }

  /**
   * Moves the window. From the first read at or after {@code offset} on, all bytes are retained,
   * including those that later reads skip. The previous window stays until a stream has passed it.
   */
  public void retainFrom(long offset) {
    windowStart = Math.max(0, offset);
  }

  /** Retains no further bytes. */
  public void stopRetaining() {
    windowStart = Long.MAX_VALUE;
  }

  /** Retains the bytes from the start of the window to {@code end}. */
  public void prefetch(long end) throws IOException {
    long start = Math.max(pinnedLength, windowStart);
    if (start < end && findSegment(start, 1) != null) {
      findSegment(end - 1, 1);
    }
  }

  @Override
  public byte[] read(long offset, int length) throws IOException {
    return InputBuffer.readUpTo(new RangeStream(offset, false), length);
  }

  /** The stream stays valid, and releases the bytes that it passes before the window. */
  @Override
  public InputStream openStream(long offset) {
    return new RangeStream(offset, true);
  }

  /** Returns the segment that contains {@code offset}, or null at the end of the file. */
  private Map.Entry<Long, byte[]> findSegment(long offset, int length) throws IOException {
    Map.Entry<Long, byte[]> segment = segments.floorEntry(offset);
    while (getEnd(segment) <= offset) {
      boolean extendsWindow =
          isInWindow(offset) && getEnd(segment) > Math.max(pinnedLength, windowStart);
      long start = extendsWindow ? getEnd(segment) : offset;
      hasSeekedBackward |= start < getStreamPosition();
      long segmentLength =
          hasSeekedBackward && length > MIN_SEGMENT_LENGTH
              ? RANDOM_ACCESS_SEGMENT_LENGTH
              : Math.max(MIN_SEGMENT_LENGTH, Math.min(MAX_SEGMENT_LENGTH, offset - start + length));
      byte[] bytes = super.read(start, (int) Math.min(segmentLength, getGapEnd(start) - start));
      if (bytes.length == 0) {
        return null;
      }
      segments.put(start, bytes);
      segment = segments.floorEntry(offset);
    }
    return segment;
  }

  private boolean isInWindow(long offset) {
    return offset >= windowStart && offset - windowStart < MAX_WINDOW_LENGTH;
  }

  /** The start of the first segment after {@code offset}. */
  private long getGapEnd(long offset) {
    Long nextStart = segments.higherKey(offset);
    return nextStart == null ? Long.MAX_VALUE : nextStart;
  }

  private static long getEnd(Map.Entry<Long, byte[]> segment) {
    return segment == null ? 0 : segment.getKey() + segment.getValue().length;
  }

  /** Releases the segments that are not pinned and end at or before {@code offset}. */
  private void releaseSegments(long offset) {
    Map.Entry<Long, byte[]> segment;
    while ((segment = segments.ceilingEntry(pinnedLength)) != null && getEnd(segment) <= offset) {
      segments.remove(segment.getKey());
    }
  }

  /** It is a {@link FilterInputStream} so that {@code StreamPaths} finds the file's path. */
  private final class RangeStream extends FilterInputStream {
    private final boolean isBulkRead;
    private long position;

    RangeStream(long position, boolean isBulkRead) {
      super(stream);
      this.position = position;
      this.isBulkRead = isBulkRead;
    }

    @Override
    public int read() throws IOException {
      byte[] oneByte = new byte[1];
      return read(oneByte, 0, 1) < 0 ? -1 : oneByte[0] & 0xff;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      boolean usesSegment =
          isInWindow(position)
              || position < getEnd(segments.floorEntry(position))
              || (isBulkRead && hasSeekedBackward);
      int count =
          usesSegment ? readSegment(target, offset, length) : readStream(target, offset, length);
      position += Math.max(0, count);
      if (isBulkRead) {
        releaseSegments(Math.min(position, windowStart));
      }
      return count;
    }

    private int readSegment(byte[] target, int offset, int length) throws IOException {
      Map.Entry<Long, byte[]> segment =
          findSegment(position, isBulkRead && hasSeekedBackward ? MAX_SEGMENT_LENGTH : length);
      if (segment == null) {
        return -1;
      }
      int count = (int) Math.min(length, getEnd(segment) - position);
      System.arraycopy(
          segment.getValue(), (int) (position - segment.getKey()), target, offset, count);
      return count;
    }

    private int readStream(byte[] target, int offset, int length) throws IOException {
      hasSeekedBackward |= position < getStreamPosition();
      long end =
          Math.min(getGapEnd(position), position < windowStart ? windowStart : Long.MAX_VALUE);
      if (!seek(position)) {
        return -1;
      }
      int count = in.read(target, offset, (int) Math.min(length, end - position));
      if (count != 0) {
        return count;
      }
      // Unlike a bulk read, this cannot return no bytes.
      int value = in.read();
      target[offset] = (byte) value;
      return value < 0 ? -1 : 1;
    }

    @Override
    public long skip(long count) {
      return 0;
    }

    @Override
    public int available() {
      return 0;
    }
  }
}
