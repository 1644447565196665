package com.hadoop.compression.internal.stream;

import com.hadoop.compression.internal.CorruptInputException;
import com.hadoop.compression.internal.Ranges;
import com.hadoop.compression.internal.StreamFormat;
import com.hadoop.compression.internal.loader.NativeLibrary;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.io.DataInputBuffer;

/**
 * Feeds the library's reader from a stream and returns the verified bytes.
 *
 * <p>Record readers seek the source underneath and end a split by its position. So a block is
 * fetched only when no decoded byte is left, exactly its bytes are read, and one read never spans
 * two blocks.
 */
public final class BlockReader {
  private final InputStream source;
  private final ReaderState state;
  private final Salvage salvage;
  private final InputBuffer input = new InputBuffer();
  private byte[] output = Ranges.EMPTY;
  private int outputPosition;
  private int outputEnd;
  private HeaderState headerState = HeaderState.RESOLVED;
  private boolean isOffsetKnown;
  private boolean hasEnded;

  /** True during a call into the library. After an {@link Error} there, a block may be lost. */
  private boolean isInconsistent;

  /** What {@link #readHeader} found instead of a header, until a read or a restart resolves it. */
  private enum HeaderState {
    RESOLVED,
    EMPTY,
    HEADERLESS
  }

  /**
   * Reads nothing yet. A file that is invalid in {@code format} is read in any other container that
   * it is valid in.
   */
  public BlockReader(InputStream source, StreamFormat format, boolean salvages) throws IOException {
    NativeLibrary.require();
    this.source = source;
    // The shuffle and SequenceFiles were written by the same codec, so a mismatch is corruption.
    boolean isShuffle = source.getClass().getName().endsWith(".IFileInputStream");
    state = new ReaderState(format, !isShuffle && !isRecordBuffer(source));
    salvage = new Salvage(source, salvages);
  }

  /**
   * Reads exactly the lzop header from {@code from}, or as much as identifies another container.
   *
   * <p>SequenceFiles and RCFiles store segments without a header. The former create their streams
   * over an empty source, and the latter over a segment; in both cases only the first read can
   * fail.
   */
  public void readHeader(InputStream from) throws IOException {
    input.fill(from, 1);
    if (input.length == 0) {
      headerState = HeaderState.EMPTY;
      return;
    }
    try {
      do {
        input.fill(from, state.getRequiredInputLength());
      } while (state.read(input, Ranges.EMPTY, 0, 0) == ReaderState.NEED
          && state.getRequiredCapacity() == 0);
    } catch (CorruptInputException error) {
      // In both cases below that do not throw, the first read gets the same error.
      if (state.isHeaderless()) {
        headerState = HeaderState.HEADERLESS;
      } else if (!salvage.isActive()) {
        throw error.withPath(StreamPaths.findPath(from));
      }
    }
  }

  /** The next byte, or -1 at the end. */
  public int read() throws IOException {
    return outputPosition < outputEnd || fill() ? output[outputPosition++] & 0xff : -1;
  }

  /** Reads from one block, as {@link InputStream#read(byte[], int, int)} does. */
  public int read(byte[] target, int offset, int length) throws IOException {
    Ranges.check(target, offset, length);
    if (length == 0) {
      return 0;
    }
    if (outputPosition == outputEnd) {
      // A block that salvage skips must leave no bytes in the caller's array.
      int directLength = decodeBlock(target, offset, salvage.isActive() ? 0 : length);
      if (directLength != 0) {
        return directLength;
      }
    }
    int count = Math.min(length, outputEnd - outputPosition);
    System.arraycopy(output, outputPosition, target, offset, count);
    outputPosition += count;
    return count;
  }

  /** Skips at most {@code count} bytes of one block; returns 0 only at the end. */
  public int skip(long count) throws IOException {
    int skippedCount = fill() ? (int) Math.min(count, outputEnd - outputPosition) : 0;
    outputPosition += skippedCount;
    return skippedCount;
  }

  /** Decodes a block if no decoded byte is left; returns false at the end. */
  public boolean fill() throws IOException {
    return outputPosition < outputEnd || decodeBlock(Ranges.EMPTY, 0, 0) != ReaderState.END;
  }

  /** How many decoded bytes are buffered. */
  public int getBufferedLength() {
    return outputEnd - outputPosition;
  }

  /** Whether the library has consumed anything, such as a header. */
  public boolean hasAdvanced() {
    return state.getOffset() > 0;
  }

  /** Whether a read has reached the end. */
  public boolean hasEnded() {
    return hasEnded;
  }

  /** Discards what is buffered and expects a new segment of the stream. */
  public void restart() {
    if (headerState != HeaderState.HEADERLESS) {
      input.clear();
    }
    if (!salvage.isForbidden()) {
      salvage.forbid();
      // A record buffer ends with its segment, so a short one takes one read and one native call.
      input.readAheadLength = isRecordBuffer(source) ? TransferBuffer.CAPACITY / 2 : 0;
    }
    state.restart();
    resetPosition(false);
  }

  /** Continues at a block to which the caller has moved the source. */
  public void moveTo(long offset, long parserState) {
    input.clear();
    state.moveTo(offset, parserState);
    resetPosition(true);
  }

  /** Lets other streams have the arrays. The reader must not be used again. */
  public void release() {
    if (!input.pool.isShared()) {
      outputPosition = outputEnd;
      input.release();
      input.pool.release(output);
      output = Ranges.EMPTY;
    }
  }

  /** Where the latest block starts. */
  public long getBlockOffset() {
    return state.getBlockOffset();
  }

  /** The parser's state at the latest block, for {@link #moveTo}. */
  public long getBlockParserState() {
    return state.getBlockParserState();
  }

  /** The checksum flags of the latest lzop header. */
  public int getChecksumFlags() {
    return state.getChecksumFlags();
  }

  /** How many bytes were read from the source. */
  public long getBytesRead() {
    return input.totalBytesRead;
  }

  /** What was skipped; nothing unless salvage is on. */
  public Salvage getSalvage() {
    return salvage;
  }

  /** Whether {@code source} is the in-memory buffer of a SequenceFile or of Hive's RCFile. */
  private static boolean isRecordBuffer(InputStream source) {
    return source instanceof DataInputBuffer
        || source.getClass().getName().endsWith("DataInputBuffer");
  }

  private void resetPosition(boolean isOffsetKnown) {
    this.isOffsetKnown = isOffsetKnown;
    outputPosition = outputEnd;
    headerState = HeaderState.RESOLVED;
    hasEnded = false;
    isInconsistent = false;
  }

  /**
   * Decodes the next block that has data. Returns its length if it went directly into {@code
   * target}, 0 if it is in {@link #output}, or {@link ReaderState#END}.
   */
  private int decodeBlock(byte[] target, int offset, int length) throws IOException {
    prepareToDecode();
    while (!hasEnded) {
      input.fill(source, state.getRequiredInputLength());
      int capacity = state.getRequiredCapacity();
      boolean isDirect = 0 < capacity && capacity <= length;
      // A truncated file gets no memory for the length that its last block declares.
      if (!isDirect && output.length < capacity && input.length >= state.getRequiredInputLength()) {
        output = input.pool.acquire(capacity);
      }
      isInconsistent = true;
      int result;
      try {
        result =
            isDirect
                ? state.read(input, target, offset, length)
                : state.read(input, output, 0, output.length);
      } catch (CorruptInputException error) {
        isInconsistent = false;
        salvage.handleError(error, state.getOffset());
        state.skipCorruptRange();
        continue;
      }
      if (result > 0) {
        salvage.recordValidBlock(state.getBlockOffset());
        outputPosition = 0;
        outputEnd = isDirect ? 0 : result;
        isInconsistent = false;
        return isDirect ? result : 0;
      }
      isInconsistent = false;
      if (result == ReaderState.EMPTY_FILE) {
        salvage.logEmptyFile();
        hasEnded = true;
      } else if (result == ReaderState.END) {
        salvage.recordEnd(state.getOffset());
        hasEnded = true;
      }
    }
    return ReaderState.END;
  }

  private void prepareToDecode() throws IOException {
    if (isInconsistent) {
      throw new IOException("the stream cannot be read further, because an earlier read failed");
    }
    input.pool.recordUse();
    if (headerState != HeaderState.RESOLVED) {
      resolveHeaderState();
    }
    if (!isOffsetKnown) {
      updateOffset();
    }
  }

  /** A source that has filled since it was empty holds a segment; not all callers say so. */
  private void resolveHeaderState() throws IOException {
    if (headerState == HeaderState.EMPTY) {
      input.clear();
      input.fill(source, 1);
      if (input.length > 0) {
        headerState = HeaderState.HEADERLESS;
        restart();
      }
    }
    headerState = HeaderState.RESOLVED;
  }

  /** The caller may have moved the file since the header, and errors should have true offsets. */
  private void updateOffset() throws IOException {
    if (source instanceof FSDataInputStream) {
      long offset = ((FSDataInputStream) source).getPos() - input.length;
      if (offset > state.getOffset()) {
        salvage.recordValidBlock(offset); // Earlier blocks belong to another reader.
      }
      state.setOffset(offset);
    }
    isOffsetKnown = true;
  }
}
