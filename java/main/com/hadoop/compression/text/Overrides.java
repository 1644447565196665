package com.hadoop.compression.text;

/** Detects methods that a user's subclass overrides. */
public final class Overrides {
  private Overrides() {}

  /** Whether the class of {@code instance} overrides a public method of {@code base}. */
  public static boolean isOverridden(
      Object instance, Class<?> base, String method, Class<?>... parameters) {
    try {
      return instance.getClass().getMethod(method, parameters).getDeclaringClass() != base;
    } catch (NoSuchMethodException e) {
      throw new IllegalArgumentException(e);
    }
  }
}
