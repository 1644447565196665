package com.hadoop.compression.text;

import com.hadoop.compression.internal.CorruptInputException;
import com.hadoop.compression.internal.split.Delimiters;
import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;

/**
 * Splits text into lines as Hadoop's {@code LineReader} does, but decodes blocks directly into its
 * buffer and finds the delimiters of a whole block in one native call.
 */
final class LineScanner {
  private static final int DEFAULT_BLOCK_LENGTH = 256 << 10;
  private static final int MAX_READ_LENGTH = 2 * DEFAULT_BLOCK_LENGTH;
  private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

  private final TextSource source;
  private final byte[] delimiter;
  private final int delimiterLength;

  /** The buffer indexes of the bytes that may end a delimiter. */
  private final int[] delimiterPositions = new int[4096];

  private int delimiterIndex;
  private int delimiterCount;

  private byte[] buffer = new byte[0];
  private int start;
  private int scanPosition;
  private int limit;
  private boolean ended;

  // Both are offsets in the uncompressed data, from the start of the split.
  private long bufferPosition;
  private long nextSplitPosition = Long.MAX_VALUE;

  private int lineStart;
  private int lineEnd;
  private long droppedByteCount;

  /** {@code delimiter} is null for LF, CR and CR LF. */
  LineScanner(TextSource source, byte[] delimiter) {
    this.source = source;
    this.delimiter = delimiter;
    delimiterLength = delimiter == null ? 1 : delimiter.length;
  }

  /**
   * Whether the next line belongs to this split. The next split skips everything up to its first
   * complete delimiter, so a line belongs to this split if the preceding delimiter starts in it.
   */
  boolean ownsNextLine() {
    return ownsLineAt(start);
  }

  /** Skips the rest of a line, but stops once the next split is reached. */
  void skipLine() throws IOException {
    droppedByteCount = 0;
    while (!findLineEnd()) {
      if (ended || !ownsLineAt(limit)) {
        start = limit;
        return;
      }
      refill(0);
    }
  }

  /**
   * Advances to the next line, or returns false at the end. Of a line longer than {@code
   * maxBufferedLength}, only the length is kept.
   */
  boolean nextLine(long maxBufferedLength) throws IOException {
    droppedByteCount = 0;
    while (!findLineEnd()) {
      if (ended) {
        setLine(limit, limit);
        return getLengthWithDelimiter() > 0;
      }
      refill(maxBufferedLength);
    }
    return true;
  }

  long getLengthWithDelimiter() {
    return droppedByteCount + start - lineStart;
  }

  /** Removes {@code prefix} from the line, if present. */
  void stripPrefix(byte[] prefix) {
    int prefixEnd = lineStart + prefix.length;
    if (droppedByteCount == 0
        && prefixEnd <= lineEnd
        && Delimiters.matchesBefore(prefix, prefix.length, buffer, prefixEnd)) {
      lineStart = prefixEnd;
    }
  }

  void copyTo(Text line) {
    line.set(buffer, lineStart, lineEnd - lineStart);
  }

  private boolean ownsLineAt(int lineStart) {
    return bufferPosition + lineStart - delimiterLength < nextSplitPosition;
  }

  private boolean findLineEnd() {
    while (delimiterIndex < delimiterCount || findDelimiters()) {
      int position = delimiterPositions[delimiterIndex++];
      int next = position + 1;
      if (next - delimiterLength < start) {
        continue; // It is the LF of a CR LF, or too early for a delimiter.
      }
      if (delimiter != null) {
        if (Delimiters.matchesBefore(delimiter, delimiterLength - 1, buffer, position)) {
          return setLine(next - delimiterLength, next);
        }
      } else if (buffer[position] == '\n') {
        return setLine(position, next);
      } else if (next < limit || ended) {
        return setLine(position, next < limit && buffer[next] == '\n' ? next + 1 : next);
      } else {
        scanPosition = position; // The next block may start with this CR's LF.
        return false;
      }
    }
    return false;
  }

  private boolean findDelimiters() {
    if (scanPosition == limit) {
      return false;
    }
    byte firstByte = delimiter == null ? (byte) '\n' : delimiter[delimiterLength - 1];
    byte secondByte = delimiter == null ? (byte) '\r' : firstByte;
    delimiterIndex = 0;
    delimiterCount =
        TextNatives2.findEitherByte(
            buffer, scanPosition, limit - scanPosition, firstByte, secondByte, delimiterPositions);
    scanPosition =
        delimiterCount == delimiterPositions.length
            ? delimiterPositions[delimiterCount - 1] + 1
            : limit;
    return delimiterCount > 0;
  }

  private boolean setLine(int end, int next) {
    lineStart = start;
    lineEnd = end;
    start = next;
    return true;
  }

  private void refill(long maxBufferedLength) throws IOException {
    int excessLength = limit - start - delimiterLength;
    if (excessLength > maxBufferedLength) {
      droppedByteCount += excessLength;
      start += excessLength;
    }
    if (buffer.length - limit < DEFAULT_BLOCK_LENGTH) {
      ensureCapacity();
    }
    int count = source.read(buffer, limit, Math.min(buffer.length - limit, MAX_READ_LENGTH));
    if (count < 0) {
      ended = true;
      return;
    }
    if (source.isPastEnd()) {
      nextSplitPosition = Math.min(nextSplitPosition, bufferPosition + limit);
    }
    limit += count;
  }

  private void ensureCapacity() throws IOException {
    int retainedLength = limit - start;
    byte[] newBuffer = buffer;
    if (buffer.length - retainedLength < DEFAULT_BLOCK_LENGTH) {
      if (retainedLength > MAX_ARRAY_LENGTH - DEFAULT_BLOCK_LENGTH) {
        throw new CorruptInputException(
            "a line is longer than 2 GiB; set " + LineRecordReader.MAX_LINE_LENGTH + " to skip it");
      }
      newBuffer =
          new byte
              [(int)
                  Math.min(
                      MAX_ARRAY_LENGTH,
                      2L * retainedLength + DEFAULT_BLOCK_LENGTH + DEFAULT_BLOCK_LENGTH / 8)];
    }
    System.arraycopy(buffer, start, newBuffer, 0, retainedLength);
    buffer = newBuffer;
    bufferPosition += start;
    scanPosition -= start;
    limit = retainedLength;
    start = 0;
  }
}
