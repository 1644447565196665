package com.hadoop.compression.text;

import com.hadoop.compression.internal.StreamFormat;
import com.hadoop.compression.internal.file.RetainingSource;
import com.hadoop.compression.internal.file.SequentialFiles;
import com.hadoop.compression.internal.index.IndexFile;
import com.hadoop.compression.internal.loader.NativeLibrary;
import com.hadoop.compression.internal.split.BlockFinder;
import com.hadoop.compression.internal.split.SplitBlockReader;
import com.hadoop.compression.internal.split.SplitPolicy;
import com.hadoop.compression.internal.stream.Salvage;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;

/**
 * Reads a split of an LZO or Snappy file. The boundaries of an lzop file's split are found in the
 * index, if there is a valid one.
 */
final class LzopTextSource implements TextSource {
  private final FileSystem fs;
  private final Path path;
  private final RetainingSource file;
  private final boolean checksTruncation;
  private SplitBlockReader blocks;
  private IndexFile index;
  private boolean hasOpenedIndex;

  /** The content of the file decides its format; {@code expectedFormat} is tried first. */
  LzopTextSource(Configuration conf, Path path, StreamFormat expectedFormat, long start, long end)
      throws IOException {
    NativeLibrary.require();
    boolean salvage = Salvage.isEnabled(conf);
    this.path = path;
    fs = path.getFileSystem(conf);
    file = new RetainingSource(SequentialFiles.open(fs, path, SequentialFiles.UNKNOWN_LENGTH));
    try {
      BlockFinder finder = new BlockFinder(file, this::getIndex, conf);
      checksTruncation = finder.isLzop() && !salvage;
      boolean allowsSplits = SplitPolicy.canLzoReaderSplit(conf);
      blocks = new SplitBlockReader(finder, expectedFormat, start, end, allowsSplits, salvage);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeStream(this);
      throw e;
    }
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    int count = blocks.read(target, offset, length);
    // Without an end marker, only the index can show that the file is truncated.
    if (count < 0 && checksTruncation && blocks.hasEndedAtBlock() && getIndex() != null) {
      index.checkCoverage(blocks.getPosition(), false);
    }
    return count;
  }

  private IndexFile getIndex() throws IOException {
    if (!hasOpenedIndex) {
      index = IndexFile.open(fs, path, file);
      hasOpenedIndex = true;
    }
    return index;
  }

  @Override
  public boolean isPastEnd() {
    return blocks.isPastEnd();
  }

  @Override
  public Salvage getSalvage() {
    return blocks.getSalvage();
  }

  @Override
  public long getPosition() {
    return blocks.getPosition();
  }

  @Override
  public void close() throws IOException {
    IOUtils.closeStream(blocks);
    IOUtils.closeStream(index);
    file.close();
  }
}
