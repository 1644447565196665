package com.hadoop.compression.jvm;

/** Throws on every request, as Flink's class loader does after its job has ended. */
public final class ThrowingClassLoader extends ClassLoader {
  private final boolean loadsJdkClasses;

  public ThrowingClassLoader(boolean loadsJdkClasses) {
    this.loadsJdkClasses = loadsJdkClasses;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (loadsJdkClasses && name.startsWith("java.")) {
      return super.loadClass(name, resolve);
    }
    throw new IllegalStateException("a closed class loader was asked for " + name);
  }
}
