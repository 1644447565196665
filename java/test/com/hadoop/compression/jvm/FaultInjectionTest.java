package com.hadoop.compression.jvm;

import static java.util.stream.Collectors.toList;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hadoop.compression.testing.ChildJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A failure of any JNI call gives an ordinary exception or the correct result. */
class FaultInjectionTest {
  private static final Path PROJECT = ChildJvm.DIST.getParent().getParent();
  private static final String PIN_FUNCTION = "GetPrimitiveArrayCritical";

  /** The form of the name of a JNI function. */
  private static final Pattern JNI_FUNCTION =
      Pattern.compile(
          "\\b(?:Get|Set|New|Call|Find|Throw|Push|Ensure|Alloc|Define|Monitor|Register)"
              + "\\w*(?:Class|ID|New|Frame|Capacity|Ref|Object[AV]?|String\\w*|Array\\w*"
              + "|Buffer\\w*|Method[AV]?|Enter|Natives)\\b");

  private static final Pattern INFALLIBLE_FUNCTION =
      Pattern.compile("GetArrayLength|GetObjectClass|NewLocalRef");

  private static String g1Output;
  private static String serialOutput;

  /** The collector decides whether libgplcompression pins arrays or copies them. */
  @BeforeAll
  static void failEachCall(@TempDir Path directory) throws Exception {
    g1Output = runInjection(directory, "G1", Library.JAR);
    serialOutput = runInjection(directory, "Serial", Library.values());
  }

  private static String runInjection(Path directory, String collector, Library... libraries)
      throws Exception {
    Path injector =
        PROJECT
            .resolve(System.getenv().getOrDefault("CARGO_TARGET_DIR", "target"))
            .resolve("release")
            .resolve(System.mapLibraryName("jni_fault_injector"));
    return JvmSafetyTest.createJvm(directory, collector)
        .addOption("-Xcheck:jni")
        .setProperty(FaultInjector.LIBRARY_PROPERTY, injector)
        .setProperty(FaultInjectionMain.SKIP_FIRST_USE_PROPERTY, collector.equals("G1"))
        .run(
            FaultInjectionMain.class.getName(),
            Stream.of(libraries).map(Library::name).toArray(String[]::new))
        .assertExitStatus(0)
        .getOutput();
  }

  @Test
  void noCallIsMadeWithAnExceptionPending() {
    // JDK 8's launcher causes one warning of its own, before there is a Java frame.
    String output =
        (g1Output + serialOutput).replaceAll(".* from CallStaticObjectMethod\n(?!\tat )", "");
    assertFalse(Pattern.compile("(?i)warning.*(JNI|native method)").matcher(output).find(), output);
  }

  @Test
  void everyFallibleFunctionInTheSourceHasBeenFailed() throws IOException {
    Set<String> functions = findFallibleFunctionsInSource();
    assertTrue(functions.contains("ThrowNew"), functions::toString);
    // A macro names this for symmetry, but no native reads an int[].
    functions.remove("GetIntArrayRegion");
    functions.removeAll(parseFunctions(g1Output + serialOutput, "\\w+"));
    assertEquals(
        Collections.emptySet(), functions, "these need a hook, and an operation that calls them");
  }

  @Test
  void arraysArePinnedOnlyWhereThatDoesNotBlockGarbageCollection() {
    String jdkVersion = System.getProperty("java.specification.version").replace("1.8", "8");
    assertEquals(
        Integer.parseInt(jdkVersion) >= 22, parseFunctions(g1Output, "JAR").contains(PIN_FUNCTION));
    assertFalse(
        parseFunctions(serialOutput, "JAR|LIBRARY_ONLY|HADOOP_SNAPPY").contains(PIN_FUNCTION));
  }

  /** The functions that were failed in the libraries whose names match {@code libraryPattern}. */
  private static Set<String> parseFunctions(String output, String libraryPattern) {
    Set<String> functions = new TreeSet<>();
    Matcher line = Pattern.compile("failed in (?:" + libraryPattern + "): (.*)").matcher(output);
    while (line.find()) {
      functions.addAll(Arrays.asList(line.group(1).split(" ")));
    }
    assertFalse(functions.isEmpty(), output);
    return functions;
  }

  private static Set<String> findFallibleFunctionsInSource() throws IOException {
    Set<String> functions = new TreeSet<>();
    try (Stream<Path> files =
        Stream.concat(
            Files.walk(PROJECT.resolve("src/jvm")), Files.walk(PROJECT.resolve("crates")))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".rs")).collect(toList())) {
        for (String line : Files.readAllLines(file)) {
          Matcher name = JNI_FUNCTION.matcher(line.replaceAll("//.*|\"[^\"]*\"", ""));
          while (name.find()) {
            functions.add(name.group());
          }
        }
      }
    }
    functions.removeIf(name -> INFALLIBLE_FUNCTION.matcher(name).matches());
    return functions;
  }
}
