package com.hadoop.compression.jvm;

/** Loads and uses every library on a thread whose context class loader is unusable. */
final class ContextLoaderMain {
  private ContextLoaderMain() {}

  public static void main(String[] args) throws Exception {
    Library.verifyAll();
    for (Library library : Library.values()) {
      verifyWithContextLoader(library, new ThrowingClassLoader(false));
      verifyWithContextLoader(library, new ThrowingClassLoader(true));
      try (LibraryClassLoader duplicate = library.createLoader()) {
        verifyWithContextLoader(library, duplicate);
      }
    }
  }

  private static void verifyWithContextLoader(Library library, ClassLoader contextLoader)
      throws Exception {
    Thread thread = Thread.currentThread();
    ClassLoader original = thread.getContextClassLoader();
    try (LibraryClassLoader loader = library.createLoader()) {
      thread.setContextClassLoader(contextLoader);
      library.listOperations(loader).forEach(Operation::verify);
    } finally {
      thread.setContextClassLoader(original);
    }
  }
}
