package com.hadoop.compression.internal.stream;

import com.hadoop.compression.internal.StreamFormat;
import java.io.IOException;

/**
 * The state of the library's reader. Java owns it, so there is no native handle to leak, and only
 * this class knows its layout.
 */
final class ReaderState {
  // What read returns in place of an uncompressed length, which is 0 for a header.
  static final int END = -1;
  static final int NEED = -2;
  static final int EMPTY_FILE = -3;

  // The library keeps its reader in the first three fields, and reports in the others.
  private static final int OFFSET = 0;
  private static final int PARSER_STATE = 1;
  private static final int MODE = 2;
  private static final int REQUIRED_INPUT_LENGTH = 3;
  private static final int REQUIRED_CAPACITY = 4;
  private static final int BLOCK_OFFSET = 5;
  private static final int BLOCK_PARSER_STATE = 6;
  private static final int FLAGS = 7;
  private static final int FIELD_COUNT = 8;

  private static final long FLAG_MAY_END = 1L << 32;
  private static final long FLAG_HEADERLESS = 1L << 33;

  private static final int OPTION_AT_END = 1;
  private static final int OPTION_RESTART = 2;
  private static final int OPTION_SKIP_CORRUPT_RANGE = 4;
  private static final int OPTION_DETECT = 8;

  private final long[] fields = new long[FIELD_COUNT];

  /** What the library does to its reader before the next read. */
  private int pendingOptions;

  /** With {@code detectsFormat}, input that is invalid in {@code format} may be in any other. */
  ReaderState(StreamFormat format, boolean detectsFormat) throws IOException {
    fields[PARSER_STATE] =
        StreamNatives2.getInitialParserState(format.container.ordinal(), format.strategy);
    pendingOptions = detectsFormat ? OPTION_DETECT : 0;
  }

  /**
   * Reads up to the end of the next header or block, and discards from {@code input} what was
   * consumed, even if it throws. Returns the number of bytes written to {@code output}, or one of
   * the negative constants.
   */
  int read(InputBuffer input, byte[] output, int offset, int capacity) throws IOException {
    if (input.length == 0 && input.atEnd && (fields[FLAGS] & FLAG_MAY_END) != 0) {
      return END; // Saves a call for each record of a SequenceFile.
    }
    int options = pendingOptions | (input.atEnd ? OPTION_AT_END : 0);
    pendingOptions = 0;
    long startOffset = fields[OFFSET];
    boolean isSmall =
        input.length <= TransferBuffer.CAPACITY && getRequiredCapacity() <= TransferBuffer.CAPACITY;
    TransferBuffer buffer = isSmall ? TransferBuffer.acquire() : null;
    try {
      return buffer != null
          ? buffer.read(fields, options, input, output, offset, capacity)
          : StreamNatives2.read(
              fields, options, input.bytes, input.start, input.length, output, offset, capacity);
    } finally {
      input.discard((int) (fields[OFFSET] - startOffset));
    }
  }

  /** Expects a new segment of the same container, at offset 0. */
  void restart() {
    moveTo(0, fields[PARSER_STATE]);
    pendingOptions = OPTION_RESTART;
  }

  /** Continues at the block that has this offset and parser state. */
  void moveTo(long offset, long parserState) {
    fields[OFFSET] = offset;
    fields[PARSER_STATE] = parserState;
    fields[MODE] = 0;
    fields[REQUIRED_INPUT_LENGTH] = 1;
    fields[REQUIRED_CAPACITY] = 0;
    fields[FLAGS] = 0;
    pendingOptions = 0;
  }

  /** After an error, makes the next reads search for a valid block. */
  void skipCorruptRange() {
    pendingOptions = OPTION_SKIP_CORRUPT_RANGE;
  }

  /** The offset in the file of the first byte that has not been consumed. */
  long getOffset() {
    return fields[OFFSET];
  }

  void setOffset(long offset) {
    fields[OFFSET] = offset;
  }

  int getRequiredInputLength() {
    return (int) fields[REQUIRED_INPUT_LENGTH];
  }

  /** The output capacity for the next block; 0 until its header has been parsed. */
  int getRequiredCapacity() {
    return (int) fields[REQUIRED_CAPACITY];
  }

  long getBlockOffset() {
    return fields[BLOCK_OFFSET];
  }

  long getBlockParserState() {
    return fields[BLOCK_PARSER_STATE];
  }

  /** The checksum flags of the latest lzop header. */
  int getChecksumFlags() {
    return (int) fields[FLAGS];
  }

  /** Whether the latest error may be due only to lzop blocks without a header. */
  boolean isHeaderless() {
    return (fields[FLAGS] & FLAG_HEADERLESS) != 0;
  }
}
