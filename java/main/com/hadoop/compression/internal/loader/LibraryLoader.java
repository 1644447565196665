package com.hadoop.compression.internal.loader;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.net.URL;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Looks for the native library: an explicit file, then java.library.path, then the jar's copy. */
final class LibraryLoader {
  private static final String LIBRARY_PROPERTY = "com.hadoop.compression.lzo.library";
  private static final String DIRECTORY_PROPERTY = "com.hadoop.compression.lzo.tmpdir";

  /** The symbol table is near the start of a library, before any debugging information. */
  private static final int MAX_SYMBOL_SEARCH_LENGTH = 4 << 20;

  private final String[] copyDirectoryProperties = {
    DIRECTORY_PROPERTY, "java.io.tmpdir", "user.dir", "user.home"
  };
  private final String fileName = System.mapLibraryName("gplcompression");
  private final String requiredSymbol =
      "Java_" + LoaderNatives2.class.getName().replace('.', '_') + "_getVersion";
  private final List<String> failures = new ArrayList<>();

  /** Returns where the library was loaded from, or null. */
  String load() {
    String location = loadExplicitFile();
    if (location == null) {
      location = loadFromLibraryPath();
    }
    if (location == null) {
      location = loadEmbeddedCopy();
    }
    return location;
  }

  void logResult(String location) {
    if (location == null) {
      getLogger().error(formatFailures());
    } else {
      getLogger()
          .info(
              "Loaded hadoop-lzo-rs {} from {}, CPU tier {}",
              LoaderNatives2.getVersion(),
              location,
              LoaderNatives2.getCpuTier());
    }
  }

  /** Not a constant, for the reason that {@link NativeLibrary} has no static initializer. */
  private static Logger getLogger() {
    return LoggerFactory.getLogger(LibraryLoader.class);
  }

  String formatFailures() {
    return "native-lzo library not available; hadoop-lzo-rs tried:\n  "
        + String.join("\n  ", failures);
  }

  private String loadExplicitFile() {
    String path = System.getProperty(LIBRARY_PROPERTY);
    if (path == null) {
      failures.add("-D" + LIBRARY_PROPERTY + ": not set");
      return null;
    }
    return loadFile(new File(path).getAbsoluteFile());
  }

  private String loadFromLibraryPath() {
    String path = System.getProperty("java.library.path", "");
    for (String directory : path.split(File.pathSeparator, -1)) {
      // As in the JVM's own search, an empty entry is the working directory.
      File file = new File(new File(directory).getAbsoluteFile(), fileName);
      if (!file.exists()) {
        failures.add(file + " (java.library.path): no such file");
      } else if (loadFile(file) != null) {
        return file.getPath();
      }
    }
    return null;
  }

  private String loadFile(File file) {
    try {
      // A library cannot be unloaded, so its symbols are checked before it is loaded.
      if (!readPrefix(file).contains(requiredSymbol)) {
        return rejectLibrary(file, "it is hadoop-lzo's library, or does not belong to this jar");
      }
      try {
        System.load(file.getPath());
        return file.getPath();
      } catch (UnsatisfiedLinkError e) {
        // Only one class loader can load a file, and none from a noexec mount; a copy avoids both.
        return loadCopy(file.toURI().toURL())
            ? file.getPath()
            : rejectLibrary(file, e.getMessage());
      }
    } catch (IOException | SecurityException e) {
      return rejectLibrary(file, e.toString());
    }
  }

  /** Avoids NIO, which fails on an interrupted thread and caches a direct buffer of this length. */
  private static String readPrefix(File file) throws IOException {
    try (RandomAccessFile in = new RandomAccessFile(file, "r")) {
      byte[] content = new byte[(int) Math.min(in.length(), MAX_SYMBOL_SEARCH_LENGTH)];
      in.readFully(content);
      return new String(content, StandardCharsets.ISO_8859_1);
    }
  }

  private String rejectLibrary(File file, String reason) {
    getLogger().warn("Skipping {}: {}", file, reason);
    failures.add(file + ": " + reason);
    return null;
  }

  private String loadEmbeddedCopy() {
    String platform = getPlatform();
    URL embedded =
        getClass().getResource("/com/hadoop/compression/native/" + platform + "/" + fileName);
    if (embedded == null) {
      failures.add("the jar: it has no library for " + platform + "; build one from source");
      return null;
    }
    return loadCopy(embedded) ? embedded.toString() : null;
  }

  private boolean loadCopy(URL library) {
    for (String property : copyDirectoryProperties) {
      String directory = System.getProperty(property);
      if (directory != null) {
        try (InputStream content = openUncached(library)) {
          TemporaryLibrary.load(content, directory, fileName);
          return true;
        } catch (IOException | UnsatisfiedLinkError | RuntimeException e) {
          failures.add(library + ", copied to " + directory + " (" + property + "): " + e);
        }
      }
    }
    failures.add("(-D" + DIRECTORY_PROPERTY + " can name a writable directory that is not noexec)");
    return false;
  }

  /** A cached connection would keep the jar open after its class loader is closed. */
  private static InputStream openUncached(URL url) throws IOException {
    URLConnection connection = url.openConnection();
    connection.setUseCaches(false);
    return connection.getInputStream();
  }

  private static String getPlatform() {
    String os = System.getProperty("os.name").toLowerCase(Locale.ROOT).split(" ")[0];
    String arch = System.getProperty("os.arch");
    return ("mac".equals(os) ? "macos" : os) + "-" + ("amd64".equals(arch) ? "x86_64" : arch);
  }
}
