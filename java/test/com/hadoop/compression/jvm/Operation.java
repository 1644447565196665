package com.hadoop.compression.jvm;

import java.io.IOException;
import java.util.concurrent.Callable;

/** One use of a library through its public interface, with a check of the result. */
public final class Operation {
  /** The part that processes data. It runs once, and returns whether the result is correct. */
  interface Action {
    boolean run() throws Exception;
  }

  private final String name;
  private final Callable<Action> factory;

  /** {@code factory} allocates the streams and buffers, so that the action allocates little. */
  Operation(String name, Callable<Action> factory) {
    this.name = name;
    this.factory = factory;
  }

  /** Returns an action that is correct if {@code action} throws with {@code phrase}. */
  static Action expectIoException(String phrase, Callable<?> action) {
    return () -> {
      try {
        action.call();
        return false;
      } catch (IOException e) {
        if (!String.valueOf(e.getMessage()).contains(phrase)) {
          throw e;
        }
        return true;
      }
    };
  }

  /** Whether {@code thrown} or one of its causes is an instance of {@code type}. */
  static boolean isCausedBy(Throwable thrown, Class<? extends Throwable> type) {
    return thrown != null && (type.isInstance(thrown) || isCausedBy(thrown.getCause(), type));
  }

  Action prepare() throws Exception {
    return factory.call();
  }

  /** Runs the operation, and throws an AssertionError unless the result is correct. */
  public void verify() {
    boolean isCorrect;
    try {
      isCorrect = prepare().run();
    } catch (Exception | LinkageError e) {
      throw new AssertionError(name + " failed", e);
    }
    if (!isCorrect) {
      throw new AssertionError(name + " returned a wrong result");
    }
  }

  @Override
  public String toString() {
    return name;
  }
}
