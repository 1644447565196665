package com.hadoop.compression.bench;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import org.apache.hadoop.fs.FSInputStream;

/** Files in memory, so that no file system is timed. */
final class MemoryFile {
  private MemoryFile() {}

  /** An output stream that reuses its array after {@code reset}. */
  static final class Sink extends ByteArrayOutputStream {
    int reserveLengthPrefix() {
      write(new byte[Integer.BYTES], 0, Integer.BYTES);
      return count - Integer.BYTES;
    }

    void writeLengthPrefix(int lengthOffset) {
      ByteBuffer.wrap(buf).putInt(lengthOffset, count - lengthOffset - Integer.BYTES);
    }
  }

  /** A seekable input stream, which {@code SequenceFile.Reader} requires. */
  static final class Source extends FSInputStream {
    private final byte[] bytes;
    private int position;

    Source(byte[] bytes) {
      this.bytes = bytes;
    }

    @Override
    public int read() {
      return position < bytes.length ? bytes[position++] & 0xff : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) {
      int count = Math.min(length, bytes.length - position);
      System.arraycopy(bytes, position, target, offset, count);
      position += count;
      return count == 0 && length > 0 ? -1 : count;
    }

    @Override
    public void seek(long position) {
      this.position = (int) position;
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public boolean seekToNewSource(long position) {
      return false;
    }
  }
}
