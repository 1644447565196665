package com.hadoop.compression.internal.stream;

import com.hadoop.compression.internal.CompressionSettings;
import com.hadoop.compression.internal.Container;
import com.hadoop.compression.internal.Ranges;
import com.hadoop.compression.internal.loader.NativeLibrary;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.io.IOUtils;

/**
 * Buffers uncompressed bytes, has the library frame them, and writes the frames to a stream.
 *
 * <p>A reader of an unfinished file sees whole blocks, so a block ends where a row is likely to:
 * after the last write call that ended in LF, or else between calls. Only a call that no block can
 * hold is divided, after an LF if possible.
 *
 * <p>A block goes out only once a further byte has come, so {@link #finish} always has a last byte
 * to mark the ending with. After a failure, no call writes anything.
 */
public final class BlockWriter {
  // What follows a block, as the library numbers it.
  private static final int MORE = 0;
  private static final int PAUSE = 1;
  private static final int CLOSE = 2;
  private static final int CLOSE_EMPTY = 3;

  private static final int MIN_CAPACITY = 256;

  private final OutputStream target;
  private final OutputStream index;
  private final int container;
  private final CompressionSettings settings;
  private final int blockLength;

  /** A one-byte lzop block would make a truncated file look like a finished one. */
  private final int minBlockLength;

  private final BufferPool pool = new BufferPool();
  private byte[] pending = Ranges.EMPTY;
  private int pendingLength;

  /** The length of the complete rows in {@link #pending}; 0 if it has none. */
  private int rowsLength;

  /** How far {@link #pending} may be filled without further checks; 0 when writing has ended. */
  private int pendingLimit;

  private byte[] frames = Ranges.EMPTY;
  private long bytesWritten;

  /** A SequenceFile stores segments separately, so each framed one needs the stream identifier. */
  private boolean needsIdentifier;

  private boolean finished;
  private boolean closed;
  private Throwable failure;

  /** Writes any header at once. {@code index}, unless null, gets each lzop block's offset. */
  public BlockWriter(
      OutputStream target, OutputStream index, Container container, CompressionSettings settings)
      throws IOException {
    NativeLibrary.require();
    this.target = target;
    this.index = index;
    this.container = container.ordinal();
    this.settings = settings;
    blockLength =
        StreamNatives2.getBlockLength(
            this.container, settings.strategy, settings.level, settings.bufferSize);
    minBlockLength = container == Container.LZOP ? 2 : 1;
    if (container != Container.BLOCK_STREAM) {
      bytesWritten = writeHeader(target, container, settings.strategy, settings.level);
    }
  }

  /** Writes the bytes that precede the first block, and returns their length. */
  public static int writeHeader(OutputStream target, Container container, int strategy, int level)
      throws IOException {
    NativeLibrary.require();
    long epochSeconds = System.currentTimeMillis() / 1000;
    byte[] header = StreamNatives2.createHeader(container.ordinal(), strategy, level, epochSeconds);
    target.write(header);
    return header.length;
  }

  /** Adds one byte. */
  public void write(int value) throws IOException {
    pool.recordUse();
    if (pendingLength >= pendingLimit) {
      writeAcrossBlocks(new byte[] {(byte) value}, 0, 1);
      return;
    }
    pending[pendingLength++] = (byte) value;
    if ((byte) value == '\n') {
      rowsLength = pendingLength;
    }
  }

  /** Adds a range of bytes. */
  public void write(byte[] source, int offset, int length) throws IOException {
    Ranges.check(source, offset, length);
    pool.recordUse();
    if (length < pendingLimit - pendingLength) {
      append(source, offset, length);
    } else {
      writeAcrossBlocks(source, offset, offset + length);
    }
  }

  /** Writes all that is pending, so that the stream reads to here, and leaves the target open. */
  public void finish() throws IOException {
    if (closed && failure == null) {
      return;
    }
    checkUsable();
    if (pendingLength > 0) {
      emitPending(PAUSE);
    }
    finished = true;
    pendingLimit = 0;
  }

  /** Drops what is pending and allows writing again after {@link #finish}. */
  public void restart() throws IOException {
    if (closed) {
      return; // HBase's wrapper restarts as it flushes.
    }
    checkUsable();
    finished = false;
    needsIdentifier = container == Container.FRAMED_SNAPPY.ordinal();
    pendingLength = 0;
    rowsLength = 0;
    pendingLimit = Math.min(pending.length, blockLength);
  }

  /** Flushes the target. Pending bytes stay, or frequent flushes would ruin the compression. */
  public void flush() throws IOException {
    if (closed) {
      return; // Wrappers flush as they close, and may be closed twice.
    }
    checkUsable();
    try {
      target.flush();
    } catch (IOException | RuntimeException | Error e) {
      recordFailure(e);
      throw e;
    }
  }

  /** Ends the stream unless it has failed, and closes the targets either way. */
  @SuppressWarnings("try") // The index is a resource only to be closed.
  public void close() throws IOException {
    if (closed) {
      return;
    }
    try {
      checkUsable();
      emitPending(bytesWritten == 0 ? CLOSE_EMPTY : CLOSE);
    } catch (IOException | RuntimeException | Error e) {
      // Not try-with-resources: a broken HDFS stream throws the very same exception from close.
      IOUtils.closeStream(target);
      IOUtils.closeStream(index);
      throw e;
    } finally {
      closed = true;
      pendingLimit = 0;
      pool.release(pending);
      pool.release(frames);
      pending = Ranges.EMPTY;
      frames = Ranges.EMPTY;
    }
    try (OutputStream closedLast = index) {
      target.close();
    }
  }

  private void writeAcrossBlocks(byte[] source, int from, int to) throws IOException {
    checkWritable();
    int length = to - from;
    if (length <= blockLength) {
      while (length > blockLength - pendingLength && pendingLength >= minBlockLength) {
        emitFirst(rowsLength >= minBlockLength ? rowsLength : pendingLength);
      }
    }
    if (length <= blockLength - pendingLength) {
      ensureCapacity(length);
      append(source, from, length);
    } else {
      writeDivided(source, from, to);
    }
  }

  /** Writes a call that no block can hold. The last part stays pending, and is never empty. */
  private void writeDivided(byte[] source, int from, int to) throws IOException {
    int position = from;
    while (to - position > blockLength - pendingLength) {
      int capacity = blockLength - pendingLength;
      int count = LineFeeds.getRowsLength(source, position, capacity);
      if (count == 0 && rowsLength >= minBlockLength) {
        emitFirst(rowsLength);
        continue;
      }
      if (count == 0 || pendingLength + count < minBlockLength) {
        count = capacity;
      }
      if (pendingLength == 0) {
        emit(source, position, count, MORE);
      } else {
        ensureCapacity(count);
        append(source, position, count);
        emitPending(MORE);
      }
      position += count;
    }
    int count = to - position;
    ensureCapacity(count);
    int lastRowsLength = LineFeeds.getRowsLength(source, position, count);
    if (lastRowsLength > 0) {
      rowsLength = pendingLength + lastRowsLength;
    }
    append(source, position, count);
  }

  private void append(byte[] source, int offset, int length) {
    System.arraycopy(source, offset, pending, pendingLength, length);
    pendingLength += length;
    if (length > 0 && source[offset + length - 1] == '\n') {
      rowsLength = pendingLength;
    }
  }

  /** The array grows with the data, since many streams live for one small page only. */
  private void ensureCapacity(int count) {
    if (count > pending.length - pendingLength) {
      int newCapacity = Math.max(pendingLength + count, Math.max(MIN_CAPACITY, 4 * pending.length));
      byte[] oldBuffer = pending;
      pending = pool.acquire(Math.min(newCapacity, blockLength));
      System.arraycopy(oldBuffer, 0, pending, 0, pendingLength);
      pool.release(oldBuffer);
    }
    pendingLimit = Math.min(pending.length, blockLength);
  }

  private void emitPending(int ending) throws IOException {
    emit(pending, 0, pendingLength, ending);
    pendingLength = 0;
    rowsLength = 0;
  }

  /** The remaining bytes hold no row end, so they go into the next block and move only once. */
  private void emitFirst(int length) throws IOException {
    emit(pending, 0, length, MORE);
    pendingLength -= length;
    System.arraycopy(pending, length, pending, 0, pendingLength);
    rowsLength = 0;
  }

  private void emit(byte[] source, int offset, int length, int ending) throws IOException {
    pool.recordUse();
    try {
      int framesLength = createFrames(source, offset, length, ending);
      if (needsIdentifier) {
        bytesWritten +=
            writeHeader(target, Container.FRAMED_SNAPPY, settings.strategy, settings.level);
        needsIdentifier = false;
      }
      // The index comes first, so that a failure there still keeps the end marker out of the file.
      if (index != null) {
        index.write(StreamNatives2.createIndexEntries(frames, framesLength, bytesWritten));
      }
      target.write(frames, 0, framesLength);
      bytesWritten += framesLength;
    } catch (IOException | RuntimeException | Error e) {
      recordFailure(e);
      throw e;
    }
  }

  private int createFrames(byte[] source, int offset, int length, int ending) throws IOException {
    TransferBuffer transferBuffer =
        length <= TransferBuffer.CAPACITY ? TransferBuffer.acquire() : null;
    int result =
        transferBuffer != null
            ? transferBuffer.write(container, settings, source, offset, length, ending, frames)
            : createFramesInArrays(source, offset, length, ending);
    if (result >= 0) {
      return result;
    }
    if (frames.length < -result) {
      frames = pool.acquire(-result);
    }
    return createFramesInArrays(source, offset, length, ending);
  }

  private int createFramesInArrays(byte[] source, int offset, int length, int ending)
      throws IOException {
    return StreamNatives2.write(
        container,
        settings.strategy,
        settings.level,
        settings.bufferSize,
        source,
        offset,
        length,
        ending,
        frames);
  }

  private void recordFailure(Throwable cause) {
    failure = cause;
    pendingLimit = 0;
  }

  private void checkWritable() throws IOException {
    checkUsable();
    if (finished) {
      throw new IOException("write beyond end of stream");
    }
  }

  private void checkUsable() throws IOException {
    if (failure != null) {
      throw new IOException(
          "the stream is incomplete, because a write failed: " + failure, failure);
    }
    if (closed) {
      throw new IOException("Stream closed");
    }
  }
}
