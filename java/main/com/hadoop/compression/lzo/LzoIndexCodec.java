package com.hadoop.compression.lzo;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionInputStream;
import org.apache.hadoop.io.compress.CompressionOutputStream;
import org.apache.hadoop.io.compress.Compressor;
import org.apache.hadoop.io.compress.Decompressor;

/**
 * Reads {@code .lzo.index} files as empty. Hadoop's own input formats list them beside the data,
 * and would otherwise turn their bytes into rows.
 */
public class LzoIndexCodec implements CompressionCodec {
  /** The same for indexes that are being written, or that an indexer has left unfinished. */
  public static class Temporary extends LzoIndexCodec {
    @Override
    public String getDefaultExtension() {
      return LzopCodec.DEFAULT_LZO_EXTENSION + LzoIndex.LZO_TMP_INDEX_SUFFIX;
    }
  }

  @Override
  public String getDefaultExtension() {
    return LzoInputFormatCommon.FULL_LZO_INDEX_SUFFIX;
  }

  @Override
  public CompressionInputStream createInputStream(InputStream in) throws IOException {
    return new CompressionInputStream(in) {
      @Override
      public int read() {
        return -1;
      }

      @Override
      public int read(byte[] b, int off, int len) {
        return len == 0 ? 0 : -1;
      }

      @Override
      public void resetState() {}
    };
  }

  @Override
  public CompressionInputStream createInputStream(InputStream in, Decompressor decompressor)
      throws IOException {
    return createInputStream(in);
  }

  @Override
  public CompressionOutputStream createOutputStream(OutputStream out) throws IOException {
    throw new IOException(
        getDefaultExtension() + " is not a compression format; LzoIndexer writes such files");
  }

  @Override
  public CompressionOutputStream createOutputStream(OutputStream out, Compressor compressor)
      throws IOException {
    return createOutputStream(out);
  }

  @Override
  public Class<? extends Compressor> getCompressorType() {
    return null;
  }

  @Override
  public Compressor createCompressor() {
    return null;
  }

  @Override
  public Class<? extends Decompressor> getDecompressorType() {
    return null;
  }

  @Override
  public Decompressor createDecompressor() {
    return null;
  }
}
