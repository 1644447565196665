package com.hadoop.compression.jvm;

import java.util.List;
import java.util.concurrent.FutureTask;

/** Retries an operation in each frame while a StackOverflowError unwinds, until it succeeds. */
final class DeepStackMain {
  private static final int STACK_SIZE = 256 << 10;

  private final Operation operation;
  private boolean isFinished;
  private boolean isCorrect;
  private int overflowCount;
  private Throwable unexpected;

  private DeepStackMain(Operation operation) {
    this.operation = operation;
  }

  public static void main(String[] args) throws Exception {
    Library.verifyAll();
    for (Library library : Library.values()) {
      try (LibraryClassLoader loader = library.createLoader()) {
        library.initializeThirdPartyClasses(loader);
        List<Operation> operations = library.listOperations(loader);
        // The first operation is the library's first use, and in our jar it loads the library.
        for (Operation operation : operations) {
          new DeepStackMain(operation).runOnDeepStack();
          operation.verify();
        }
      }
    }
  }

  private void runOnDeepStack() throws Exception {
    FutureTask<?> task = new FutureTask<>(this::recurse, null);
    new Thread(null, task, "deep stack", STACK_SIZE).start();
    task.get();
    if (!isCorrect || overflowCount == 0) {
      throw new AssertionError(
          operation + " failed after " + overflowCount + " stack overflows", unexpected);
    }
  }

  private void recurse() {
    try {
      recurse();
    } catch (StackOverflowError expected) {
      // This is the deepest frame, or the handler below has overflowed too.
    }
    if (!isFinished) {
      try {
        isCorrect = operation.prepare().run();
        isFinished = true;
      } catch (Exception | Error e) {
        if (Operation.isCausedBy(e, StackOverflowError.class)) {
          overflowCount++;
        } else {
          unexpected = e;
          isFinished = true;
        }
      }
    }
  }
}
