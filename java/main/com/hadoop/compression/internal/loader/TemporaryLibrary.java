package com.hadoop.compression.internal.loader;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import org.apache.hadoop.io.IOUtils;

/**
 * Loads a library from a private copy and deletes the copy immediately, so that even {@code
 * Runtime.halt} leaves no file.
 */
final class TemporaryLibrary {
  private TemporaryLibrary() {}

  static void load(InputStream content, String parent, String fileName) throws IOException {
    Path directory = Files.createTempDirectory(Paths.get(parent).toAbsolutePath(), "hadoop-lzo-rs");
    Path file = directory.resolve(fileName);
    try {
      // Unlike a channel, this stream also works on an interrupted thread.
      IOUtils.copyBytes(content, new FileOutputStream(file.toFile()), 1 << 16, true);
      System.load(file.toString());
    } finally {
      // Some file systems keep a file that is in use; that must not undo a successful load.
      for (Path path : new Path[] {file, directory}) {
        if (!path.toFile().delete() && Files.exists(path)) {
          path.toFile().deleteOnExit();
        }
      }
    }
  }
}
