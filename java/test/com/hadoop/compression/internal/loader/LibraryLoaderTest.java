package com.hadoop.compression.internal.loader;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hadoop.compression.internal.stream.TransferBufferProbe;
import com.hadoop.compression.lzo.LzoCodec;
import com.hadoop.compression.lzo.LzopCodec;
import com.hadoop.compression.testing.Format;
import com.hadoop.compression.testing.Samples;
import com.hadoop.compression.testing.Subprocesses;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibraryLoaderTest {
  private static final String FILE_NAME = System.mapLibraryName("gplcompression");
  private static final Path LIBRARY =
      Paths.get(System.getProperty("dist.dir"), "lib", "native", FILE_NAME);
  private static final String NO_PATH = "-Djava.library.path=/nowhere";

  @TempDir Path directory;

  @Test
  void explicitPropertyTakesPrecedence() throws Exception {
    Path copy = Files.copy(LIBRARY, directory.resolve("any name.so"));
    assertContains(runProbe("-Dcom.hadoop.compression.lzo.library=" + copy), "loaded " + copy);
  }

  @Test
  void skipsOldLibraryOnPath() throws Exception {
    // Simulates hadoop-lzo's library, which lacks the symbols of the natives classes.
    String content = new String(Files.readAllBytes(LIBRARY), StandardCharsets.ISO_8859_1);
    Files.write(
        directory.resolve(FILE_NAME),
        content.replace("_internal_", "_iNtErNaL_").getBytes(StandardCharsets.ISO_8859_1));
    assertContains(
        runProbe("-Djava.library.path=" + directory + File.pathSeparator + LIBRARY.getParent()),
        "loaded " + LIBRARY);
  }

  @Test
  void embeddedCopyLeavesNoFileEvenIfJvmHalts() throws Exception {
    assertContains(
        runProbe(NO_PATH, "-Dcom.hadoop.compression.lzo.tmpdir=" + directory), "loaded jar:");
    assertEquals(0, directory.toFile().list().length);
  }

  @Test
  void fallsBackIfTemporaryDirectoryIsMissing() throws Exception {
    assertContains(
        runProbe(NO_PATH, "-Djava.io.tmpdir=/nowhere", "-Duser.dir=" + directory), "loaded jar:");
  }

  @Test
  void failureNamesEveryAttemptAndPlatform() throws Exception {
    Files.write(directory.resolve(FILE_NAME), Samples.utf8("no library"));
    assertContains(
        runProbe(
            "-Dcom.hadoop.compression.lzo.library=/nowhere/a.so",
            "-Djava.library.path=/nowhere/b:" + directory,
            "-Dos.arch=vax"),
        "native-lzo library not available",
        "/nowhere/a.so",
        "/nowhere/b/" + FILE_NAME,
        directory.resolve(FILE_NAME).toString(),
        "no library for linux-vax");
  }

  @Test
  void findingCodecsNeedsNeitherConfigurationNorLibrary() throws Exception {
    String output = Subprocesses.runJava(Arrays.asList(NO_PATH, "-verbose:class"), Lookup.class);
    assertContains(output, "found " + LzopCodec.class + " and " + LzoCodec.class);
    assertFalse(output.contains(NativeLibrary.class.getName()));
  }

  @Test
  void anyNumberOfClassLoadersGetWorkingCodec() throws Exception {
    assertEquals(LIBRARY.toString(), NativeLibrary.getLocation());
    for (int iteration = 0; iteration < 3; iteration++) {
      try (URLClassLoader loader = createIsolatedLoader()) {
        assertEquals(
            LIBRARY.toString(),
            loader.loadClass(Probe.class.getName()).getMethod("roundTrip").invoke(null));
      }
    }
  }

  @Test
  void loaderThatReachesSameLibraryByAnotherPathGetsNoTransferBuffer() throws Exception {
    Probe.roundTrip();
    Path link = Files.createLink(Paths.get(System.getProperty("dist.dir") + "-link.so"), LIBRARY);
    System.setProperty("com.hadoop.compression.lzo.library", link.toString());
    try (URLClassLoader loader = createIsolatedLoader()) {
      Class<?> probe = loader.loadClass(Probe.class.getName());
      assertEquals(link.toString(), probe.getMethod("roundTrip").invoke(null));
      assertEquals(false, probe.getMethod("canAcquireTransferBuffer").invoke(null));
    } finally {
      System.clearProperty("com.hadoop.compression.lzo.library");
      Files.delete(link);
    }
  }

  private static URLClassLoader createIsolatedLoader() {
    List<URL> path = new ArrayList<>();
    for (Class<?> type : new Class<?>[] {Probe.class, LzoCodec.class}) {
      path.add(type.getProtectionDomain().getCodeSource().getLocation());
    }
    ClassLoader filteringParent =
        new ClassLoader(Probe.class.getClassLoader()) {
          @Override
          protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.startsWith("com.hadoop.")) {
              throw new ClassNotFoundException(name);
            }
            return super.loadClass(name, resolve);
          }
        };
    return new URLClassLoader(path.toArray(new URL[0]), filteringParent);
  }

  private static String runProbe(String... options) throws Exception {
    return Subprocesses.runJava(Arrays.asList(options), Probe.class);
  }

  private static void assertContains(String output, String... parts) {
    for (String part : parts) {
      assertTrue(output.contains(part), () -> "expected \"" + part + "\" in:\n" + output);
    }
  }

  public static final class Probe {
    public static void main(String[] args) throws IOException {
      // A task may be killed just as it first needs the library, which is loaded only once.
      Thread.currentThread().interrupt();
      try {
        System.out.println("loaded " + roundTrip());
      } catch (IllegalStateException e) {
        System.out.println(e.getMessage());
      }
      Runtime.getRuntime().halt(0);
    }

    public static boolean canAcquireTransferBuffer() {
      return TransferBufferProbe.canAcquire();
    }

    public static String roundTrip() throws IOException {
      byte[] uncompressed = Samples.generateLines(100);
      assertArrayEquals(
          uncompressed, Format.LZOP.decompress(Format.LZOP.compress(uncompressed, 4096)));
      return NativeLibrary.getLocation();
    }
  }

  static final class Lookup {
    public static void main(String[] args) {
      CompressionCodecFactory codecs = new CompressionCodecFactory(new Configuration());
      System.out.println(
          "found "
              + codecs.getCodec(new org.apache.hadoop.fs.Path("x.lzo")).getClass()
              + " and "
              + codecs.getCodec(new org.apache.hadoop.fs.Path("x.lzo_deflate")).getClass());
    }
  }
}
