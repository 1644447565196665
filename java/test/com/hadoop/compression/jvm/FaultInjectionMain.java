package com.hadoop.compression.jvm;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Fails each fallible JNI call of each operation in turn. Arguments: names of {@link Library}. */
final class FaultInjectionMain {
  /** Leaves out the first use of each library, which needs a class loader for each call. */
  static final String SKIP_FIRST_USE_PROPERTY = "injector.skip.first.use";

  private static final int NO_FAILURE = -1;

  /** These report a failure by their result alone, so the library chooses the exception. */
  private static final List<String> NON_THROWING_FUNCTIONS =
      Arrays.asList(
          "NewGlobalRef",
          "GetPrimitiveArrayCritical",
          "GetDirectBufferAddress",
          "GetDirectBufferCapacity");

  private final Library library;
  private final Set<String> failedFunctions = new TreeSet<>();
  private int failureCount;

  private static final class InjectedError extends OutOfMemoryError {
    private static final long serialVersionUID = 1;
  }

  private FaultInjectionMain(Library library) {
    this.library = library;
  }

  public static void main(String[] args) throws Exception {
    for (String name : args) {
      FaultInjectionMain injection = new FaultInjectionMain(Library.valueOf(name));
      injection.failAllCalls();
      System.out.println("failed in " + name + ": " + String.join(" ", injection.failedFunctions));
      System.out.println(name + ": " + injection.failureCount + " failures injected");
    }
  }

  private void failAllCalls() throws Exception {
    try (LibraryClassLoader loader = library.createLoader()) {
      listOperations(loader); // Fills the cache of compressed inputs.
    }
    try (LibraryClassLoader loader = library.createLoader()) {
      List<Operation> operations = listOperations(loader);
      for (int index = 0; index < operations.size(); index++) {
        Operation operation = operations.get(index);
        int firstCallCount = countCalls(operation);
        int callCount = countCalls(operation);
        for (int callIndex = 0; callIndex < callCount; callIndex++) {
          failCall(operation, callIndex);
          operation.verify();
        }
        if (firstCallCount != callCount && !Boolean.getBoolean(SKIP_FIRST_USE_PROPERTY)) {
          failCallsOfFirstUse(index);
        }
      }
    }
  }

  private List<Operation> listOperations(LibraryClassLoader loader) throws Exception {
    List<Operation> operations = library.listOperations(loader);
    if (library == Library.JAR) {
      operations.add(BindingOperations.createBindOperation(loader));
    }
    return operations;
  }

  /** The operation initialises something, so each failure needs an unused copy of the library. */
  private void failCallsOfFirstUse(int operationIndex) throws Exception {
    for (int callIndex = 0; ; callIndex++) {
      try (LibraryClassLoader loader = library.createLoader()) {
        List<Operation> operations = listOperations(loader);
        Operation operation = operations.get(operationIndex);
        boolean[] isInitialized = {false};
        Operation firstUse =
            new Operation(
                "first use of " + operation,
                () -> {
                  library.initializeThirdPartyClasses(loader);
                  isInitialized[0] = true;
                  return operation.prepare();
                });
        if (operationIndex > 0) {
          operations.get(0).verify(); // Its calls have been failed already.
        }
        if (!failCall(firstUse, callIndex)) {
          return;
        }
        if (isInitialized[0]) {
          operation.verify();
        }
      }
    }
  }

  private static int countCalls(Operation operation) {
    FaultInjector.start(NO_FAILURE, null);
    operation.verify();
    return stopRecording().length;
  }

  private static String[] stopRecording() {
    String calls = FaultInjector.stop();
    return calls.isEmpty() ? new String[0] : calls.split(" ");
  }

  /** Returns false if the operation made no call at {@code callIndex}. */
  private boolean failCall(Operation operation, int callIndex) {
    boolean isCorrect = false;
    Throwable thrown = null;
    FaultInjector.start(callIndex, new InjectedError());
    try {
      isCorrect = operation.prepare().run();
    } catch (Exception | Error e) {
      thrown = e;
    }
    String[] calls = stopRecording();
    String function = callIndex < calls.length ? calls[callIndex] : null;
    if (thrown == null ? !isCorrect : function == null || !isExpected(thrown, function)) {
      throw new AssertionError(
          String.format(
              "%s: %s after a failure of call %d (%s) in %s",
              operation,
              thrown == null ? "wrong result" : "unexpected exception",
              callIndex,
              function,
              Arrays.toString(calls)),
          thrown);
    }
    if (function != null) {
      failedFunctions.add(function);
      failureCount++;
    }
    return function != null;
  }

  private static boolean isExpected(Throwable thrown, String function) {
    if (!NON_THROWING_FUNCTIONS.contains(function)) {
      return Operation.isCausedBy(thrown, InjectedError.class);
    }
    boolean isPanic = String.valueOf(thrown.getMessage()).contains("internal error");
    return !isPanic
        && (Operation.isCausedBy(thrown, OutOfMemoryError.class)
            || thrown instanceof IOException
            || thrown instanceof IllegalArgumentException);
  }
}
