package com.hadoop.compression.natives;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** One native method of snappy-java, bound to the library under test or to the stock library. */
final class SnappyJavaNative {
  /** The offset of each input and output in its memory. */
  private static final int OFFSET = 3;

  private static final ChildFirstClassLoader REPLACEMENT =
      ChildFirstClassLoader.createForSnappyJava(true);
  private static final ChildFirstClassLoader STOCK =
      ChildFirstClassLoader.createForSnappyJava(false);

  private final Method method;

  private SnappyJavaNative(Method method) {
    this.method = method;
  }

  /** The methods on the library under test, found by reflection. */
  static Stream<SnappyJavaNative> listAll() {
    return listAll(REPLACEMENT);
  }

  private static Stream<SnappyJavaNative> listAll(ChildFirstClassLoader loader) {
    return Stream.of("org.xerial.snappy.SnappyNative", "org.xerial.snappy.BitShuffleNative")
        .flatMap(name -> Arrays.stream(loader.initialize(name).getDeclaredMethods()))
        .filter(method -> Modifier.isNative(method.getModifiers()))
        .map(SnappyJavaNative::new)
        .sorted(Comparator.comparing(SnappyJavaNative::toString));
  }

  static SnappyJavaNative find(String name, Class<?> memory) {
    return listAll()
        .filter(candidate ->
            candidate.getName().equals(name) && candidate.getParameterTypes()[0] == memory)
        .findAny()
        .get();
  }

  /** The same native on snappy-java's own library. */
  SnappyJavaNative getStockMethod() {
    return listAll(STOCK).filter(other -> other.toString().equals(toString())).findAny().get();
  }

  String getName() {
    return method.getName();
  }

  Class<?>[] getParameterTypes() {
    return method.getParameterTypes();
  }

  boolean takesAddresses() {
    return Arrays.asList(getParameterTypes()).contains(long.class);
  }

  Object invoke(Object... arguments) throws Throwable {
    try {
      return method.invoke(method.getDeclaringClass().getConstructor().newInstance(), arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  /** Calls it on the kind of memory that it takes; {@code width} is for the bit shuffles. */
  CallResult call(byte[] input, int capacity, int width) throws Throwable {
    ByteBuffer from = allocate(OFFSET + input.length);
    ByteBuffer to = allocate(OFFSET + capacity);
    from.put(new byte[OFFSET]).put(input);
    CallResult callResult = new CallResult(capacity);
    try {
      callResult.result = String.valueOf(invoke(createArguments(from, to, width)));
    } catch (IOException e) {
      callResult.result = e;
    }
    to.get(new byte[OFFSET]).get(callResult.output);
    from.clear(); // Keeps its memory alive until here.
    return callResult;
  }

  /** Valid arguments that read {@code from} and write {@code to}, both at {@link #OFFSET}. */
  Object[] createArguments(ByteBuffer from, ByteBuffer to, int width)
      throws ReflectiveOperationException {
    int length = from.capacity() - OFFSET;
    List<Object> arguments = new ArrayList<>();
    if (!takesAddresses()) {
      Object source = from.isDirect() ? from : from.array();
      Object target = to.isDirect() ? to : to.array();
      arguments.addAll(Arrays.asList(source, OFFSET, length, target, OFFSET));
    } else if (getName().startsWith("isValid")) {
      arguments.addAll(Arrays.asList(getAddress(from), OFFSET, length));
    } else {
      arguments.addAll(Arrays.asList(getAddress(from) + OFFSET, length, getAddress(to) + OFFSET));
    }
    if (getName().contains("shuffle")) {
      arguments.add(2, width);
    }
    return arguments.subList(0, getParameterTypes().length).toArray();
  }

  /** A buffer on the heap for the natives that take arrays, else a direct one. */
  ByteBuffer allocate(int size) {
    return getParameterTypes()[0] == Object.class
        ? ByteBuffer.allocate(size)
        : ByteBuffer.allocateDirect(size);
  }

  /** Only {@code Unsafe} exposes a buffer's address on every JDK without a flag. */
  private static long getAddress(ByteBuffer buffer) throws ReflectiveOperationException {
    Class<?> type = Class.forName("sun.misc.Unsafe");
    Field instance = type.getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    Object unsafe = instance.get(null);
    Field address = java.nio.Buffer.class.getDeclaredField("address");
    Object offset = type.getMethod("objectFieldOffset", Field.class).invoke(unsafe, address);
    return (Long)
        type.getMethod("getLong", Object.class, long.class).invoke(unsafe, buffer, offset);
  }

  @Override
  public String toString() {
    return getName() + Arrays.toString(getParameterTypes());
  }

  /** The return value as text, or the exception; and the whole output buffer after the call. */
  static final class CallResult {
    Object result;
    final byte[] output;

    private CallResult(int capacity) {
      output = new byte[capacity];
    }

    /** The output, truncated to the returned length. */
    byte[] getWrittenBytes() {
      return Arrays.copyOf(output, Integer.parseInt(result.toString()));
    }
  }
}
