package com.hadoop.compression.internal.stream;

import com.hadoop.compression.internal.CompressionSettings;
import com.hadoop.compression.internal.Container;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.io.compress.BlockCompressorStream;
import org.apache.hadoop.io.compress.Compressor;

/**
 * A {@link BlockWriter} as the kind of stream that Hadoop expects. It takes neither settings nor
 * buffers from its compressor, which may have come from a pool with anybody's.
 */
public class BlockOutputStream extends BlockCompressorStream {
  private final BlockWriter writer;

  /** Writes an lzop header at once. {@code index}, unless null, gets each lzop block's offset. */
  public BlockOutputStream(
      OutputStream out,
      OutputStream index,
      Compressor compressor,
      Container container,
      CompressionSettings settings)
      throws IOException {
    super(out, compressor, 1, 0);
    writer = new BlockWriter(out, index, container, settings);
  }

  @Override
  public void write(int b) throws IOException {
    writer.write(b);
  }

  @Override
  public void write(byte[] b, int off, int len) throws IOException {
    writer.write(b, off, len);
  }

  /** Writes all that is pending; writing may go on. */
  @Override
  protected void compress() throws IOException {
    writer.finish();
    writer.restart();
  }

  @Override
  public void flush() throws IOException {
    writer.flush();
  }

  @Override
  public void finish() throws IOException {
    writer.finish();
  }

  @Override
  public void resetState() throws IOException {
    writer.restart();
  }

  @Override
  public void close() throws IOException {
    closed = true;
    writer.close();
  }
}
