package com.hadoop.compression.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** A file that another program wrote: one row of the golden files' manifest. */
public final class Golden {
  private static final Path DIRECTORY = Paths.get(System.getProperty("golden.dir"));

  public final String name;
  public final String format;
  private final String uncompressedName;
  private final String readerSettings;

  private Golden(String row) {
    String[] cells = row.split("\t");
    name = cells[0];
    uncompressedName = cells[1];
    format = cells[2];
    readerSettings = cells[5];
  }

  /** The files in any of these formats: lzop, lzo_deflate, snappy, index, sequencefile. */
  public static Stream<Golden> list(String... formats) {
    List<String> selectedFormats = Arrays.asList(formats);
    try {
      return Files.readAllLines(DIRECTORY.resolve("MANIFEST.tsv")).stream()
          .map(Golden::new)
          .filter(golden -> selectedFormats.contains(golden.format));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static byte[] read(String name) throws IOException {
    return Files.readAllBytes(DIRECTORY.resolve(name));
  }

  public Path getPath() {
    return DIRECTORY.resolve(name);
  }

  public byte[] readBytes() throws IOException {
    return read(name);
  }

  public byte[] readUncompressed() throws IOException {
    return read(uncompressedName);
  }

  /** The decompression strategy that the file needs, or null for the default. */
  public String getStrategy() {
    String[] setting = readerSettings.split("=");
    return setting[0].endsWith(".decompressor") ? setting[1] : null;
  }

  /** Hadoop's defaults, plus the algorithm where it is not LZO1X. Never a buffer size. */
  public Configuration createConf() {
    Configuration conf = new Configuration();
    if (getStrategy() != null) {
      conf.set("io.compression.codec.lzo.decompressor", getStrategy());
    }
    return conf;
  }

  @Override
  public String toString() {
    return name;
  }
}
