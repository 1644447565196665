package com.hadoop.compression.spark;

import com.hadoop.compression.lzo.LzopCodec;
import com.hadoop.compression.lzo.SplittableLzopCodec;
import com.hadoop.compression.snappy.SplittableSnappyCodec;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;

/** Adds the splittable codecs to a Hadoop configuration. */
final class SplittableCodecs {
  private static final String CODECS_KEY = "io.compression.codecs";

  private SplittableCodecs() {}

  /**
   * Lists the codecs after those in {@code conf}, since the last one for an extension wins.
   *
   * @throws IllegalStateException if their superclass comes from another jar
   */
  static void appendTo(Configuration conf) {
    CodeSource source = LzopCodec.class.getProtectionDomain().getCodeSource();
    if (!Objects.equals(source, SplittableCodecs.class.getProtectionDomain().getCodeSource())) {
      throw new IllegalStateException(
          "LzopCodec is loaded from another jar, " + source + "; remove it from the class path");
    }
    List<String> splittableCodecs =
        Arrays.asList(SplittableLzopCodec.class.getName(), SplittableSnappyCodec.class.getName());
    List<String> codecs = new ArrayList<>(Arrays.asList(conf.getTrimmedStrings(CODECS_KEY)));
    codecs.removeAll(splittableCodecs);
    codecs.addAll(splittableCodecs);
    conf.set(CODECS_KEY, String.join(",", codecs));
  }
}
