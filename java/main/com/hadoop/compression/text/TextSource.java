package com.hadoop.compression.text;

import com.hadoop.compression.internal.stream.Salvage;
import java.io.Closeable;
import java.io.IOException;

/** The decoded text from the start of a split on, for a {@link LineScanner}. */
interface TextSource extends Closeable {
  TextSource EMPTY = (target, offset, length) -> -1;

  /** Reads bytes of one split only. Returns -1 at the end. */
  int read(byte[] target, int offset, int length) throws IOException;

  /** Whether the latest bytes belong to a later split. */
  default boolean isPastEnd() {
    return false;
  }

  /** The counts of the gaps in the text, or null if this reader cannot have any. */
  default Salvage getSalvage() {
    return null;
  }

  /** The current offset in the compressed file. */
  default long getPosition() throws IOException {
    return 0;
  }

  @Override
  default void close() throws IOException {}
}
