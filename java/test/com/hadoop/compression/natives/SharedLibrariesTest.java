package com.hadoop.compression.natives;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hadoop.compression.testing.ChildJvm;
import com.hadoop.compression.testing.NativeMethods;
import com.hadoop.compression.testing.Samples;
import com.hadoop.compression.testing.Subprocesses;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The libraries as the dynamic linker and C programs see them. */
@EnabledOnOs(OS.LINUX)
class SharedLibrariesTest {
  private static final Path LIBSNAPPY = ChildJvm.DIST.resolve("lib/native-snappy/libsnappy.so.1");

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"gplcompression", "hadoopsnappy", "snappyjava", "snappy"})
  void exportsOnlyItsOwnSymbols(String name) throws Exception {
    Path list =
        Paths.get(System.getProperty("golden.dir")).resolveSibling("symbols/" + name + ".txt");
    Set<String> exported =
        Arrays.stream(run("nm", "-D", "-P", "--defined-only", getLibraryPath(name)).split("\n"))
            .map(line -> line.split(" ")[0])
            .collect(Collectors.toCollection(TreeSet::new));
    Set<String> expected = new TreeSet<>(Files.readAllLines(list));
    if (name.equals("gplcompression")) {
      expected.addAll(listJarSymbols());
    }
    assertEquals(expected, exported);
    assertFalse(run("readelf", "-d", getLibraryPath(name)).contains("liblzo2"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"lzo1x", "snappy"})
  void programBuiltAgainstHeaderRoundTrips(String format) throws Exception {
    String program =
        compile(
            "#include <hlzo.h>",
            "int main(void) {",
            "  static uint8_t input[1 << 20], compressed[2 << 20], output[1 << 20];",
            "  size_t len = fread(input, 1, sizeof input, stdin), output_len = sizeof output;",
            "  size_t compressed_len = hlzo_" + format + "_compress_bound(len);",
            "  int status = hlzo_" + format + "_compress(input, len, compressed, &compressed_len);",
            "  status |= hlzo_"
                + format
                + "_decompress(compressed, compressed_len, output, &output_len);",
            "  fwrite(output, 1, output_len, stdout);",
            "  return status != HLZO_OK || compressed_len >= len;",
            "}");
    byte[] uncompressed = Samples.generateLines(50_000);
    assertArrayEquals(uncompressed, Subprocesses.pipe(uncompressed, program));
  }

  /** Makes libhadoop's calls, and identifies the library as {@code hadoop checknative} does. */
  @Test
  void libhadoopDlopenFindsReplacementLibsnappy() throws Exception {
    String program =
        compile(
            "typedef int (*call)(const char *, size_t, char *, size_t *);",
            "int main(void) {",
            "  void *library = dlopen(\"libsnappy.so.1\", RTLD_LAZY | RTLD_GLOBAL);",
            "  call compress = (call) dlsym(library, \"snappy_compress\");",
            "  call uncompress = (call) dlsym(library, \"snappy_uncompress\");",
            "  char compressed[64], output[64] = \"\";",
            "  size_t compressed_len = sizeof compressed, output_len = sizeof output;",
            "  Dl_info info;",
            "  if (compress(\"hello\", 5, compressed, &compressed_len)) return 1;",
            "  if (uncompress(compressed, compressed_len, output, &output_len)) return 2;",
            "  dladdr((void *) compress, &info);",
            "  printf(\"%s %s\", output, info.dli_fname);",
            "}");
    assertEquals(
        "hello " + LIBSNAPPY, run("env", "LD_LIBRARY_PATH=" + LIBSNAPPY.getParent(), program));
    assertTrue(run("readelf", "-d", LIBSNAPPY).contains("soname: [libsnappy.so.1]"));
  }

  private static List<String> listJarSymbols() throws ClassNotFoundException {
    return NativeMethods.listAll().stream()
        .map(method -> "Java." + method.getDeclaringClass().getName() + "." + method.getName())
        .map(symbol -> symbol.replace('.', '_'))
        .collect(Collectors.toList());
  }

  private String compile(String... lines) throws Exception {
    String source =
        "#define _GNU_SOURCE\n#include <dlfcn.h>\n#include <stdio.h>\n" + String.join("\n", lines);
    Path file = Files.write(directory.resolve("main.c"), source.getBytes(UTF_8));
    Path program = directory.resolve("main");
    run(
        "cc",
        "-Wall",
        "-Werror",
        file,
        "-o",
        program,
        "-I" + ChildJvm.DIST.resolve("include"),
        "-L" + ChildJvm.NATIVE,
        "-Wl,-rpath," + ChildJvm.NATIVE,
        "-lgplcompression",
        "-ldl");
    return program.toString();
  }

  private static Path getLibraryPath(String name) {
    return name.equals("snappy") ? LIBSNAPPY : ChildJvm.NATIVE.resolve("lib" + name + ".so");
  }

  private static String run(Object... command) throws Exception {
    String[] arguments = Arrays.stream(command).map(Object::toString).toArray(String[]::new);
    return new String(Subprocesses.pipe(new byte[0], arguments), UTF_8);
  }
}
