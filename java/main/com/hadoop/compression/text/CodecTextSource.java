package com.hadoop.compression.text;

import com.hadoop.compression.internal.stream.BlockInputStream;
import com.hadoop.compression.internal.stream.Salvage;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.compress.CompressionCodec;

/** Reads a whole file through a codec's stream, for all codecs except an unmodified lzop codec. */
final class CodecTextSource implements TextSource {
  private final FSDataInputStream file;
  private final InputStream uncompressed;

  CodecTextSource(Configuration conf, Path path, CompressionCodec codec) throws IOException {
    file = path.getFileSystem(conf).open(path);
    try {
      uncompressed = codec.createInputStream(file);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeStream(file);
      throw e;
    }
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    return uncompressed.read(target, offset, length);
  }

  @Override
  public Salvage getSalvage() {
    return uncompressed instanceof BlockInputStream
        ? ((BlockInputStream) uncompressed).getReader().getSalvage()
        : null;
  }

  @Override
  public long getPosition() throws IOException {
    return file.getPos();
  }

  @Override
  public void close() throws IOException {
    uncompressed.close();
  }
}
