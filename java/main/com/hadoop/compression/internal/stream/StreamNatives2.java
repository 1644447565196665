package com.hadoop.compression.internal.stream;

import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * The native methods that read and write containers. The digit is the interface version; see {@code
 * LoaderNatives2}.
 */
final class StreamNatives2 {
  private StreamNatives2() {}

  /** The parser's state at the start of a stream. */
  static native long getInitialParserState(int container, int strategy) throws IOException;

  /**
   * Reads up to the end of the next header or block. {@code ReaderState} describes {@code state},
   * {@code options} and the result.
   */
  static native int read(
      long[] state,
      int options,
      byte[] input,
      int inputOffset,
      int inputLength,
      byte[] output,
      int outputOffset,
      int outputLength)
      throws IOException;

  /** {@link #read} with the state, the input and the output in a transfer buffer. */
  static native int readTransferBuffer(int index, int options, int inputLength, int capacity)
      throws IOException;

  /** The maximum number of uncompressed bytes in a block. */
  static native int getBlockLength(int container, int strategy, int level, int bufferSize)
      throws IOException;

  /**
   * Returns the length of the frames, or minus the required length if {@code frames} is shorter.
   */
  static native int write(
      int container,
      int strategy,
      int level,
      int bufferSize,
      byte[] input,
      int inputOffset,
      int inputLength,
      int ending,
      byte[] frames)
      throws IOException;

  /** {@link #write} with the input and the frames in a transfer buffer. */
  static native int writeTransferBuffer(
      int index,
      int container,
      int strategy,
      int level,
      int bufferSize,
      int inputLength,
      int ending,
      int capacity)
      throws IOException;

  /** The bytes that precede the first block. */
  static native byte[] createHeader(int container, int strategy, int level, long epochSeconds)
      throws IOException;

  /**
   * The index entries for lzop frames from {@link #write} that start at file offset {@code offset}.
   */
  static native byte[] createIndexEntries(byte[] frames, int length, long offset)
      throws IOException;

  /** True for the first caller only, whose class loader alone may then use the transfer buffers. */
  static native boolean claimTransferBuffers();

  /** The reader state (0), the input (1) or the output (2) of a transfer buffer. */
  static native ByteBuffer getTransferBufferView(int index, int part);
}
