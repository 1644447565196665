package com.hadoop.compression.lzo;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The jar has every type and member of hadoop-lzo, with the same access and signature. */
class ApiTest {
  private static final int LISTED_MODIFIERS =
      Modifier.PUBLIC
          | Modifier.PROTECTED
          | Modifier.PRIVATE
          | Modifier.STATIC
          | Modifier.FINAL
          | Modifier.ABSTRACT;

  static Stream<Named<List<String>>> listTypes() throws IOException {
    Path list = Paths.get(System.getProperty("golden.dir")).resolveSibling("hadoop-lzo-api.txt");
    return Stream.of(new String(Files.readAllBytes(list), StandardCharsets.UTF_8).split("\n\n"))
        .filter(paragraph -> !paragraph.startsWith("#"))
        .map(paragraph -> Arrays.asList(paragraph.split("\n *")))
        .map(lines -> Named.of(lines.get(0), lines));
  }

  @ParameterizedTest
  @MethodSource("listTypes")
  void typeHasAllListedMembers(List<String> listed) throws ReflectiveOperationException {
    String declaration = listed.get(0);
    Set<String> actual =
        describe(Class.forName(declaration.substring(declaration.lastIndexOf(' ') + 1)));
    List<String> missing =
        listed.stream().filter(line -> !actual.contains(line)).collect(Collectors.toList());
    assertEquals(Collections.emptyList(), missing);
  }

  private static Set<String> describe(Class<?> type) throws IllegalAccessException {
    Set<String> lines = new HashSet<>();
    if (type.isEnum()) {
      lines.add(formatModifiers(type.getModifiers() & Modifier.PUBLIC) + "enum " + type.getName());
      lines.add(
          Stream.of(type.getEnumConstants())
              .map(Object::toString)
              .collect(Collectors.joining(" ", "constants ", "")));
    } else {
      lines.add(formatModifiers(type.getModifiers()) + "class " + type.getName());
    }
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      lines.add(
          formatModifiers(constructor.getModifiers())
              + formatName(type)
              + formatParameters(constructor)
              + formatExceptions(constructor));
    }
    Set<String> overridden = new HashSet<>();
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      lines.add("is " + owner.getName());
      Stream.of(owner.getInterfaces())
          .forEach(interfaceType -> lines.add("is " + interfaceType.getName()));
      for (Method method : owner.getDeclaredMethods()) {
        String signature =
            formatName(method.getReturnType()) + " " + method.getName() + formatParameters(method);
        if (overridden.add(signature)) {
          lines.add(formatModifiers(method.getModifiers()) + signature + formatExceptions(method));
        }
      }
      for (Field field : owner.getDeclaredFields()) {
        describe(field, lines);
      }
    }
    return lines;
  }

  private static void describe(Field field, Set<String> lines) throws IllegalAccessException {
    String line =
        formatModifiers(field.getModifiers()) + formatName(field.getType()) + " " + field.getName();
    lines.add(line);
    if (line.startsWith("public static")) {
      Object value = field.get(null);
      lines.add(line + " = " + (value instanceof byte[] ? Arrays.toString((byte[]) value) : value));
    }
  }

  private static String formatModifiers(int modifiers) {
    String keywords = Modifier.toString(modifiers & LISTED_MODIFIERS);
    return keywords.isEmpty() ? "" : keywords + " ";
  }

  private static String formatParameters(Executable member) {
    return "(" + formatNames(member.getParameterTypes()) + ")";
  }

  private static String formatExceptions(Executable member) {
    return member.getExceptionTypes().length == 0
        ? ""
        : " throws " + formatNames(member.getExceptionTypes());
  }

  private static String formatNames(Class<?>[] types) {
    return Stream.of(types).map(ApiTest::formatName).collect(Collectors.joining(", "));
  }

  private static String formatName(Class<?> type) {
    return type.getTypeName().replaceAll(".*\\.", "");
  }
}
