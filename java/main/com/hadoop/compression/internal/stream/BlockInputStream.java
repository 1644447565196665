package com.hadoop.compression.internal.stream;

import com.hadoop.compression.internal.StreamFormat;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.io.compress.BlockDecompressorStream;
import org.apache.hadoop.io.compress.Decompressor;

/**
 * A {@link BlockReader} as the kind of stream that Hadoop expects. It keeps no data in its
 * decompressor, so nothing that happens to a pooled object can reach another stream.
 */
public class BlockInputStream extends BlockDecompressorStream {
  private final BlockReader reader;

  /** Reads nothing yet. */
  public BlockInputStream(
      InputStream in, Decompressor decompressor, StreamFormat format, boolean salvage)
      throws IOException {
    super(in, decompressor, 1);
    reader = new BlockReader(in, format, salvage);
  }

  /** The underlying reader. */
  public final BlockReader getReader() {
    return reader;
  }

  @Override
  public int read() throws IOException {
    checkStream();
    return reader.read();
  }

  @Override
  public int read(byte[] b, int off, int len) throws IOException {
    checkStream();
    return decompress(b, off, len);
  }

  @Override
  protected int decompress(byte[] b, int off, int len) throws IOException {
    return reader.read(b, off, len);
  }

  /** Fetches the next block, unless one is buffered, and returns how many bytes that took. */
  @Override
  protected int getCompressedData() throws IOException {
    checkStream();
    long before = reader.getBytesRead();
    if (!reader.fill()) {
      throw new EOFException("there are no more blocks");
    }
    return (int) (reader.getBytesRead() - before);
  }

  @Override
  public long skip(long n) throws IOException {
    checkStream();
    if (n < 0) {
      throw new IllegalArgumentException("negative skip length");
    }
    long remaining = n;
    while (remaining > 0 && !reader.hasEnded()) {
      remaining -= reader.skip(remaining);
    }
    return n - remaining;
  }

  /** As in Hadoop's own streams, this is 0 only once a read has met the end. */
  @Override
  public int available() throws IOException {
    checkStream();
    return reader.hasEnded() ? 0 : Math.max(1, reader.getBufferedLength());
  }

  @Override
  public void resetState() throws IOException {
    checkStream();
    reader.restart();
  }

  @Override
  public void close() throws IOException {
    if (!closed) {
      closed = true;
      reader.release();
      in.close();
    }
  }
}
