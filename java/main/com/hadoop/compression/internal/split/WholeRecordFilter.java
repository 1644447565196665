package com.hadoop.compression.internal.split;

import com.hadoop.compression.internal.CorruptInputException;
import com.hadoop.compression.internal.Ranges;
import com.hadoop.compression.internal.stream.Salvage;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;

/**
 * Removes from salvaged text the partial records on both sides of each gap, which a line reader
 * would join into a record that was never written. A record is buffered until its delimiter, or the
 * valid end of the file, has been read.
 */
public final class WholeRecordFilter {
  private static final int READ_LENGTH = 64 << 10;
  private static final int MAX_BUFFER_LENGTH = Integer.MAX_VALUE - 8;
  private static final int BYTE_ORDER_MARK_LENGTH = 3;

  private final Source source;
  private final Salvage salvage;
  private final byte[] delimiter;
  private final int delimiterLength;

  /** The line reader skips longer records, so they need not be buffered. */
  private final long maxRecordLength;

  // The buffer holds whole records from position to recordStart, then one partial record to limit.
  private byte[] buffer = Ranges.EMPTY;
  private int position;
  private int recordStart;
  private int limit;

  private State state = State.IN_RECORD;
  private long gapCount;
  private boolean ended;

  private enum State {
    IN_RECORD,
    /** Discarding a record that is too long. */
    IN_LONG_RECORD,
    /** Discarding bytes after a gap, up to a delimiter that is certain to be one. */
    AFTER_GAP,
    /** A discarded record ended in CR, so an LF belongs to it. */
    AFTER_DISCARDED_CR
  }

  /** Salvaged bytes. */
  public interface Source {
    /** Reads bytes of a single block, or returns -1 at the end. */
    int read(byte[] target, int offset, int length) throws IOException;
  }

  /** {@code salvage} counts the gaps of {@code source}. A null delimiter is LF, CR or CR LF. */
  public WholeRecordFilter(Source source, Salvage salvage, byte[] delimiter, Configuration conf) {
    this.source = source;
    this.salvage = salvage;
    this.delimiter = delimiter;
    delimiterLength = delimiter == null ? 1 : delimiter.length;
    maxRecordLength =
        (long) conf.getInt(LineRecordReader.MAX_LINE_LENGTH, Integer.MAX_VALUE)
            + BYTE_ORDER_MARK_LENGTH;
  }

  /** Reads until a whole record is buffered; returns false at the end. */
  public boolean fill() throws IOException {
    while (position == recordStart && !ended) {
      readSource();
    }
    return position < recordStart;
  }

  /** Reads bytes of whole records, or returns -1 at the end. */
  public int read(byte[] target, int offset, int length) throws IOException {
    if (!fill()) {
      return -1;
    }
    int count = Math.min(length, recordStart - position);
    System.arraycopy(buffer, position, target, offset, count);
    position += count;
    return count;
  }

  private void readSource() throws IOException {
    compactBuffer();
    int count = source.read(buffer, limit, READ_LENGTH);
    if (salvage.getGapCount() > gapCount) {
      gapCount = salvage.getGapCount();
      state = State.AFTER_GAP;
      position = limit;
      recordStart = limit;
    }
    if (count >= 0) {
      limit += count;
      scanRecords(limit - count);
    } else {
      ended = true;
      if (state == State.IN_RECORD) {
        recordStart = limit;
      }
    }
  }

  private void scanRecords(int from) {
    for (int end = from + 1; end <= limit; end++) {
      if (state == State.AFTER_DISCARDED_CR) {
        state = State.IN_RECORD;
        if (buffer[end - 1] == '\n') {
          position = end;
          recordStart = end;
          continue;
        }
      }
      if (!isDelimiterEnd(end) || (state == State.AFTER_GAP && mayOverlapEarlierDelimiter(end))) {
        continue;
      }
      recordStart = end;
      if (state != State.IN_RECORD) {
        position = end;
        boolean isCr = delimiter == null && buffer[end - 1] == '\r';
        state = isCr ? State.AFTER_DISCARDED_CR : State.IN_RECORD;
      }
    }
  }

  private boolean isDelimiterEnd(int end) {
    if (delimiter == null) {
      return buffer[end - 1] == '\n' || buffer[end - 1] == '\r';
    }
    return end - recordStart >= delimiterLength
        && Delimiters.matchesBefore(delimiter, delimiterLength, buffer, end);
  }

  /**
   * Whether another match, which may begin inside the gap, overlaps the one before {@code end}. In
   * {@code |||}, the lost bytes decide which two are the delimiter {@code ||}.
   */
  private boolean mayOverlapEarlierDelimiter(int end) {
    for (int start = end - 2 * delimiterLength + 1; start < end - delimiterLength; start++) {
      int index = Math.max(0, recordStart - start);
      while (index < delimiterLength && buffer[start + index] == delimiter[index]) {
        index++;
      }
      if (index == delimiterLength) {
        return true;
      }
    }
    return false;
  }

  /** Moves the partial record to the start, and ensures capacity for one read after it. */
  private void compactBuffer() throws IOException {
    if (state == State.IN_RECORD && limit - recordStart > maxRecordLength) {
      state = State.IN_LONG_RECORD;
    }
    // Of a discarded record, only the bytes that the delimiter checks can reach are needed.
    int start =
        state == State.IN_RECORD ? recordStart : Math.max(recordStart, limit - 2 * delimiterLength);
    if (start > 0) {
      limit -= start;
      System.arraycopy(buffer, start, buffer, 0, limit);
    }
    position = 0;
    recordStart = 0;
    if (buffer.length - limit < READ_LENGTH) {
      if (limit > MAX_BUFFER_LENGTH - READ_LENGTH) {
        throw new CorruptInputException(
            "a line is longer than 2 GiB; set " + LineRecordReader.MAX_LINE_LENGTH + " to skip it");
      }
      buffer = Arrays.copyOf(buffer, (int) Math.min(MAX_BUFFER_LENGTH, 2L * limit + READ_LENGTH));
    }
  }
}
