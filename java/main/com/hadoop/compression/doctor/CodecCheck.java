package com.hadoop.compression.doctor;

import com.hadoop.compression.lzo.LzoCodec;
import com.hadoop.compression.lzo.LzopCodec;
import com.hadoop.compression.lzo.SplittableLzopCodec;
import com.hadoop.compression.snappy.FastSnappyCodec;
import com.hadoop.compression.snappy.SplittableSnappyCodec;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.io.compress.SnappyCodec;

/** Finds the codec that Hadoop selects for each extension, and runs a round trip through it. */
final class CodecCheck {
  private static final String CODECS_KEY = "io.compression.codecs";
  private static final String[] CODEC_CLASS_KEYS = {
    "io.compression.codec.lzo.class",
    "mapreduce.map.output.compress.codec",
    "mapreduce.output.fileoutputformat.compress.codec"
  };

  private CodecCheck() {}

  static void run(Configuration conf, Report report) {
    for (String key : CODEC_CLASS_KEYS) {
      String name = conf.getTrimmed(key, "");
      if (!name.isEmpty() && conf.getClassByNameOrNull(name) == null) {
        report.printProblem(
            "codecs",
            key + " names the missing class " + name,
            "correct " + key + suggestCodec(name));
      }
    }
    CompressionCodecFactory factory;
    try {
      factory = new CompressionCodecFactory(conf);
    } catch (RuntimeException | LinkageError e) {
      String suggestions =
          Arrays.stream(conf.getTrimmedStrings(CODECS_KEY))
              .filter(name -> conf.getClassByNameOrNull(name) == null)
              .map(CodecCheck::suggestCodec)
              .collect(Collectors.joining());
      report.printProblem(
          "codecs",
          "Hadoop cannot load its codecs: " + Report.formatRootCause(e),
          "correct that name in " + CODECS_KEY + " (core-site.xml), or add its jar" + suggestions);
      return;
    }
    checkLzo(factory, ".lzo", LzopCodec.class, report);
    checkLzo(factory, ".lzo_deflate", LzoCodec.class, report);

    CompressionCodec snappy = factory.getCodec(new Path("file.snappy"));
    if (snappy == null) {
      report.printNote(".snappy", "no codec");
    } else {
      report.printOk(".snappy", snappy.getClass().getName());
      if (SnappyCheck.run(snappy, report)) {
        checkRoundTrip(snappy, report);
      }
    }
  }

  /** Returns a line that names the codec whose simple name matches in any case, or "". */
  private static String suggestCodec(String className) {
    String simpleName = className.substring(className.lastIndexOf('.') + 1);
    return Stream.of(
            LzoCodec.class,
            LzopCodec.class,
            SplittableLzopCodec.class,
            FastSnappyCodec.class,
            SplittableSnappyCodec.class,
            SnappyCodec.class)
        .filter(codec -> codec.getSimpleName().equalsIgnoreCase(simpleName))
        .map(codec -> "\ndid you mean " + codec.getName() + "?")
        .findFirst()
        .orElse("");
  }

  private static void checkLzo(
      CompressionCodecFactory factory, String extension, Class<?> expected, Report report) {
    CompressionCodec codec = factory.getCodec(new Path("file" + extension));
    if (expected.isInstance(codec)) {
      report.printOk(extension, codec.getClass().getName());
      checkRoundTrip(codec, report);
    } else {
      report.printProblem(
          extension,
          codec == null
              ? "no codec, so these files are read as if they were text"
              : "handled by " + codec.getClass().getName() + ", which is not from hadoop-lzo-rs",
          "list " + expected.getName() + " last in " + CODECS_KEY + " (core-site.xml)");
    }
  }

  private static void checkRoundTrip(CompressionCodec codec, Report report) {
    byte[] uncompressed = createSample();
    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    ByteArrayOutputStream decompressed = new ByteArrayOutputStream();
    try {
      try (OutputStream out = codec.createOutputStream(compressed)) {
        out.write(uncompressed);
      }
      IOUtils.copyBytes(
          codec.createInputStream(new ByteArrayInputStream(compressed.toByteArray())),
          decompressed,
          8192,
          true);
      if (!Arrays.equals(uncompressed, decompressed.toByteArray())) {
        throw new IOException("the bytes read differ from those written");
      }
      report.printOk(
          "round trip", uncompressed.length + " bytes to " + compressed.size() + " and back");
    } catch (IOException | RuntimeException | LinkageError | InternalError e) {
      report.printProblem(
          "round trip",
          Report.formatRootCause(e),
          "correct or remove the invalid setting: hadoop.native.lib or io.compression.codec.*");
    }
  }

  /** Several blocks of compressible data. */
  private static byte[] createSample() {
    byte[] sample = new byte[1 << 20];
    Random random = new Random(1);
    for (int offset = 0; offset < sample.length; offset += 16) {
      Arrays.fill(sample, offset, offset + 16, (byte) random.nextInt());
    }
    return sample;
  }
}
