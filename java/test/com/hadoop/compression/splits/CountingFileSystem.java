package com.hadoop.compression.splits;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;

/**
 * Local files with the costs of an object store. As in S3A, a stream issues a GET request at its
 * first read, after a backward seek, and after a forward seek of more than 64 KiB.
 */
class CountingFileSystem extends RawLocalFileSystem {
  private static final int READ_AHEAD_LENGTH = 64 << 10;
  private static final ThreadLocal<Counts> COUNTS = ThreadLocal.withInitial(Counts::new);

  static final class Counts {
    /** The file name and offset of each request. */
    final List<String> getRequests = new ArrayList<>();

    int backwardSeekCount;
    long byteCount;
  }

  /** The counts of this thread since the previous call. */
  static Counts takeCounts() {
    Counts counts = COUNTS.get();
    COUNTS.remove();
    return counts;
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    byte[] content = Files.readAllBytes(pathToFile(path).toPath());
    return new FSDataInputStream(new ObjectStream(path.getName(), content));
  }

  private static final class ObjectStream extends FSInputStream {
    private final String name;
    private final byte[] content;
    private int position;
    private int connectionPosition = -1;

    ObjectStream(String name, byte[] content) {
      this.name = name;
      this.content = content;
    }

    /** Like some object stores, it also rejects the offset of the end of the file. */
    @Override
    public void seek(long offset) throws IOException {
      if (offset >= content.length) {
        throw new EOFException("cannot seek to byte " + offset + " of " + name);
      }
      position = (int) offset;
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public boolean seekToNewSource(long offset) {
      return false;
    }

    @Override
    public int read() {
      byte[] oneByte = new byte[1];
      return read(oneByte, 0, 1) < 0 ? -1 : oneByte[0] & 0xff;
    }

    @Override
    public int read(byte[] target, int offset, int length) {
      if (position == content.length) {
        return -1;
      }
      Counts counts = COUNTS.get();
      int distance = position - connectionPosition;
      if (connectionPosition < 0 || distance < 0 || distance > READ_AHEAD_LENGTH) {
        counts.getRequests.add(name + " at " + position);
      }
      counts.backwardSeekCount += distance < 0 ? 1 : 0;
      int count = Math.min(length, content.length - position);
      System.arraycopy(content, position, target, offset, count);
      counts.byteCount += count;
      position += count;
      connectionPosition = position;
      return count;
    }
  }
}
