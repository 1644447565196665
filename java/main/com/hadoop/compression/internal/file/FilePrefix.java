package com.hadoop.compression.internal.file;

import com.hadoop.compression.internal.stream.InputBuffer;
import java.io.IOException;
import java.io.InputStream;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Reads the first bytes of a file whose name does not tell whether it is compressed. */
public final class FilePrefix {
  /** The maximum length of a prefix. */
  public static final int MAX_LENGTH = 4096;

  private FilePrefix() {}

  /** Opens the file, reads its prefix and closes it. */
  public static byte[] read(Configuration conf, Path path) throws IOException {
    try (InputStream in = SourceFiles.openForHeaderScan(path.getFileSystem(conf), path)) {
      return read(in);
    }
  }

  /** Consumes the prefix of {@code in}. */
  public static byte[] read(InputStream in) throws IOException {
    return InputBuffer.readUpTo(in, MAX_LENGTH);
  }

  /** Whether {@code prefix} has no NUL byte, which every LZO container has near its start. */
  public static boolean isText(byte[] prefix) {
    return IntStream.range(0, prefix.length).noneMatch(index -> prefix[index] == 0);
  }
}
