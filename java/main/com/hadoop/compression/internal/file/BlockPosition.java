package com.hadoop.compression.internal.file;

/** The offset of a block and the parser state at that offset, or the absence of a block. */
public final class BlockPosition {
  /** The length of {@link #fields}. */
  public static final int FIELD_COUNT = 2;

  /** The offset and the parser state. Native methods read and overwrite this array. */
  public final long[] fields;

  /** {@code parserState} is opaque to Java. */
  public BlockPosition(long offset, long parserState) {
    fields = new long[] {offset, parserState};
  }

  /** A new instance that denotes no block. */
  public static BlockPosition none() {
    return new BlockPosition(-1, 0);
  }

  /** False if no block remains in the file. */
  public boolean exists() {
    return getOffset() >= 0;
  }

  /** Where the block starts in its file. */
  public long getOffset() {
    return fields[0];
  }

  /** The serialized state of the native parser at the start of the block. */
  public long getParserState() {
    return fields[1];
  }

  @Override
  public String toString() {
    return exists() ? "a block at byte " + getOffset() : "the end of the file";
  }
}
