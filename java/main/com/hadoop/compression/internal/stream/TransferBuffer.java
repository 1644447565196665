package com.hadoop.compression.internal.stream;

import com.hadoop.compression.internal.CompressionSettings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * One of a few small buffers inside the library, held for one call. Copying a short record there
 * and back costs a fraction of letting native code access its arrays.
 */
final class TransferBuffer {
  /** The maximum input length, and the maximum uncompressed length of a block that is read. */
  static final int CAPACITY = 2048;

  private static final int COUNT = 64;

  /** Empty if another class loader has claimed the buffers; null until first use. */
  private static volatile TransferBuffer[] buffers;

  private final int index;
  private final ByteBuffer readerState;
  private final ByteBuffer input;
  private final ByteBuffer output;
  private final AtomicBoolean isHeld = new AtomicBoolean();

  private TransferBuffer(int index) {
    this.index = index;
    readerState = StreamNatives2.getTransferBufferView(index, 0).order(ByteOrder.nativeOrder());
    input = StreamNatives2.getTransferBufferView(index, 1);
    output = StreamNatives2.getTransferBufferView(index, 2);
  }

  /**
   * The calling thread's buffer, which one read or write releases again; null if it is not free.
   */
  static TransferBuffer acquire() {
    int index = (int) Thread.currentThread().getId() & (COUNT - 1);
    TransferBuffer[] all = buffers;
    TransferBuffer buffer = all != null && all.length > 0 ? all[index] : null;
    if (buffer == null && (all == null || all.length > 0)) {
      buffer = create(index);
    }
    return buffer != null && buffer.isHeld.compareAndSet(false, true) ? buffer : null;
  }

  /** Not a static initializer, whose failure on a full heap or stack would be permanent. */
  private static synchronized TransferBuffer create(int index) {
    if (buffers == null) {
      TransferBuffer[] all = new TransferBuffer[COUNT];
      buffers = StreamNatives2.claimTransferBuffers() ? all : new TransferBuffer[0];
    }
    if (buffers.length > 0 && buffers[index] == null) {
      buffers[index] = new TransferBuffer(index);
    }
    return buffers.length > 0 ? buffers[index] : null;
  }

  /** As {@link StreamNatives2#read}. */
  int read(long[] state, int options, InputBuffer source, byte[] target, int offset, int capacity)
      throws IOException {
    try {
      for (int field = 0; field < state.length; field++) {
        readerState.putLong(field * Long.BYTES, state[field]);
      }
      setInput(source.bytes, source.start, source.length);
      int result =
          StreamNatives2.readTransferBuffer(
              index, options, source.length, Math.min(capacity, CAPACITY));
      return copyOutput(result, target, offset);
    } finally {
      for (int field = 0; field < state.length; field++) {
        state[field] = readerState.getLong(field * Long.BYTES);
      }
      isHeld.lazySet(false);
    }
  }

  /** As {@link StreamNatives2#write}, but the required length may exceed a transfer buffer's. */
  int write(
      int container,
      CompressionSettings settings,
      byte[] source,
      int offset,
      int length,
      int ending,
      byte[] frames)
      throws IOException {
    try {
      setInput(source, offset, length);
      int result =
          StreamNatives2.writeTransferBuffer(
              index,
              container,
              settings.strategy,
              settings.level,
              settings.bufferSize,
              length,
              ending,
              Math.min(frames.length, output.capacity()));
      return copyOutput(result, frames, 0);
    } finally {
      isHeld.lazySet(false);
    }
  }

  private void setInput(byte[] source, int offset, int length) {
    input.clear();
    input.put(source, offset, length);
  }

  private int copyOutput(int result, byte[] target, int offset) {
    if (result > 0) {
      output.clear();
      output.get(target, offset, result);
    }
    return result;
  }
}
