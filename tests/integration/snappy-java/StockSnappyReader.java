package integration;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.util.ReflectionUtils;

/** Prints the rows of a job's Snappy text or sequence files, without hadoop-lzo-rs. */
final class StockSnappyReader {
  private StockSnappyReader() {}

  public static void main(String[] arguments) throws IOException {
    SnappyJava.assertUsesBundledLibrary();
    CompressionCodec codec = ReflectionUtils.newInstance(SnappyCodec.class, new Configuration());
    for (Path part : Output.listParts(Paths.get(arguments[0]), "")) {
      if (part.toString().endsWith(".snappy")) {
        try (InputStream in = codec.createInputStream(Files.newInputStream(part))) {
          IOUtils.copyBytes(in, System.out, 1 << 16);
        }
      } else {
        System.out.write(
            Table.toBytes(
                Output.readRecords(part, SnappyCodec.class, CompressionType.BLOCK), "\n"));
      }
    }
    System.out.flush();
  }
}
