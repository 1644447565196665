package com.hadoop.compression.jvm;

import com.hadoop.compression.jvm.Operation.Action;
import java.util.ArrayList;
import java.util.List;

/** Runs every operation on a full heap, and again after the heap has been freed. */
final class FullHeapMain {
  /** The head of a linked list of arrays that fills the heap. */
  private static Object[] filler;

  private FullHeapMain() {}

  public static void main(String[] args) throws Exception {
    Library.verifyAll();
    List<Operation> operations = new ArrayList<>();
    for (Library library : Library.values()) {
      LibraryClassLoader loader = library.createLoader();
      library.initializeThirdPartyClasses(loader);
      operations.addAll(library.listOperations(loader));
    }
    // These make each library's first calls that process data, and throw its first exceptions.
    Action[] actions = new Action[operations.size()];
    for (int index = 0; index < actions.length; index++) {
      actions[index] = operations.get(index).prepare();
    }
    if (runOnFullHeap(operations, actions, 0) == 0) {
      throw new AssertionError("no operation ran out of memory");
    }
    operations.forEach(Operation::verify);

    // Our jar loads its library on first use; more free memory makes a later step fail.
    for (int freeBytes : new int[] {0, 128 << 10}) {
      try (LibraryClassLoader loader = Library.JAR.createLoader()) {
        List<Operation> unused = Library.JAR.listOperations(loader);
        Action firstUse = () -> unused.get(0).prepare().run();
        runOnFullHeap(unused, new Action[] {firstUse}, freeBytes);
        unused.forEach(Operation::verify);
      }
    }
  }

  /** Returns how many of {@code actions} threw an OutOfMemoryError. */
  private static int runOnFullHeap(List<Operation> operations, Action[] actions, int freeBytes) {
    boolean[] isCorrect = new boolean[actions.length];
    Throwable[] thrown = new Throwable[actions.length];
    fillHeap(freeBytes);
    for (int index = 0; index < actions.length; index++) {
      try {
        isCorrect[index] = actions[index].run();
      } catch (Exception | Error e) {
        thrown[index] = e;
      }
    }
    filler = null;
    int errorCount = 0;
    for (int index = 0; index < actions.length; index++) {
      if (Operation.isCausedBy(thrown[index], OutOfMemoryError.class)) {
        errorCount++;
      } else if (!isCorrect[index]) {
        throw new AssertionError(operations.get(index) + " failed on a full heap", thrown[index]);
      }
    }
    return errorCount;
  }

  private static void fillHeap(int freeBytes) {
    Object[] reserve = {new byte[freeBytes]};
    filler = new Object[] {reserve};
    for (int length = 1 << 16; length > 0; length /= 256) {
      try {
        while (true) {
          Object[] node = new Object[length];
          node[0] = filler;
          filler = node;
        }
      } catch (OutOfMemoryError expected) {
        // Shorter arrays fill the remainder.
      }
    }
    reserve[0] = null;
  }
}
