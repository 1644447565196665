package com.hadoop.compression.internal.file;

import com.hadoop.compression.internal.Ranges;
import com.hadoop.compression.internal.loader.NativeLibrary;
import com.hadoop.compression.internal.stream.InputBuffer;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.fs.Seekable;
import org.apache.hadoop.util.Progressable;

/**
 * A file that native code reads at arbitrary offsets. It seeks, because a positioned read reopens
 * the file on most file systems. It needs no file length, because a codec is not given one.
 */
public class SeekableSource implements Closeable {
  final InputStream stream;
  private final Seekable seekable;
  private final Progressable progress;

  /** Throws unless the stream is {@link Seekable}. */
  public SeekableSource(InputStream stream) throws IOException {
    this(stream, () -> {});
  }

  /** Reports each read to {@code progress}, so that a task does not time out during a long scan. */
  public SeekableSource(InputStream stream, Progressable progress) throws IOException {
    NativeLibrary.require();
    if (!(stream instanceof Seekable)) {
      throw new IOException(
          "reading a split needs a Seekable stream, not " + stream.getClass().getName());
    }
    this.stream = stream;
    this.seekable = (Seekable) stream;
    this.progress = progress;
  }

  /**
   * Reads {@code length} bytes at {@code offset}, or fewer at the end of the file. Also called by
   * native code.
   */
  public byte[] read(long offset, int length) throws IOException {
    progress.progress();
    return seek(offset) ? InputBuffer.readUpTo(stream, length) : Ranges.EMPTY;
  }

  /** A stream from {@code offset} on. It is valid until the next call, and needs no closing. */
  public InputStream openStream(long offset) throws IOException {
    return seek(offset) ? stream : new ByteArrayInputStream(Ranges.EMPTY);
  }

  /** The position of the underlying stream. */
  final long getStreamPosition() throws IOException {
    return seekable.getPos();
  }

  /** Returns false if the file system rejects {@code offset} as being at or past the end. */
  final boolean seek(long offset) throws IOException {
    try {
      if (offset != getStreamPosition()) {
        seekable.seek(offset);
      }
      return true;
    } catch (EOFException pastEnd) {
      return false;
    }
  }

  @Override
  public void close() throws IOException {
    stream.close();
  }
}
