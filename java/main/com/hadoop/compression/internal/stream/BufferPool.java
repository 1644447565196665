package com.hadoop.compression.internal.stream;

import java.util.ArrayList;
import java.util.List;

/**
 * Allocates the large arrays of one stream, reusing those that closed streams have released.
 * Zeroing a new array takes as long as decoding into it, and many streams read only one or two
 * blocks.
 *
 * <p>A stream that a second thread has used releases nothing: that thread may still be writing to
 * the arrays, as when a task is killed during a read.
 */
final class BufferPool {
  private static final int MIN_POOLED_LENGTH = 8 << 10;
  private static final int MAX_POOLED_LENGTH = 384 << 10;
  private static final int MAX_POOLED_COUNT = 16;

  /** Sorted by ascending length. */
  private static final List<byte[]> POOL = new ArrayList<>();

  private volatile Thread ownerThread;
  private volatile boolean shared;

  /** An array of at least this length, with any contents. */
  byte[] acquire(int length) {
    if (length >= MIN_POOLED_LENGTH) {
      recordUse();
      synchronized (POOL) {
        int index = findFirstFit(length);
        if (index < POOL.size()) {
          return POOL.remove(index);
        }
      }
    }
    return new byte[length];
  }

  /** Records that the calling thread works on the arrays. */
  void recordUse() {
    if (ownerThread != Thread.currentThread()) {
      if (ownerThread != null) {
        shared = true;
      }
      ownerThread = Thread.currentThread();
    }
  }

  /** Whether any thread but the calling one has worked on the arrays. */
  boolean isShared() {
    recordUse();
    return shared;
  }

  /** Pools an array that the stream no longer references. */
  void release(byte[] array) {
    if (MIN_POOLED_LENGTH <= array.length && array.length <= MAX_POOLED_LENGTH && !isShared()) {
      synchronized (POOL) {
        POOL.add(findFirstFit(array.length), array);
        if (POOL.size() > MAX_POOLED_COUNT) {
          POOL.remove(0);
        }
      }
    }
  }

  private static int findFirstFit(int length) {
    int index = 0;
    while (index < POOL.size() && POOL.get(index).length < length) {
      index++;
    }
    return index;
  }
}
