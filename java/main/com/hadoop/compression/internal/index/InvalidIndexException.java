package com.hadoop.compression.internal.index;

import java.io.IOException;

/**
 * Thrown by native code for an invalid index. The message is a predicate whose subject is the
 * index's path.
 */
final class InvalidIndexException extends IOException {
  private static final long serialVersionUID = 1L;

  InvalidIndexException(String message) {
    super(message);
  }
}
