package com.hadoop.compression.lzo;

import com.hadoop.compression.internal.file.FileNames;
import com.hadoop.compression.internal.index.IndexFile;
import com.hadoop.compression.internal.index.IndexWriter;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The offsets of the blocks of an lzop file, in ascending order. */
public class LzoIndex {
  /** The suffix that an index adds to the name of its file. */
  public static final String LZO_INDEX_SUFFIX = FileNames.INDEX_SUFFIX;

  /** The suffix of an index that is still being written. */
  public static final String LZO_TMP_INDEX_SUFFIX = IndexWriter.SUFFIX;

  /** Returned if there is no such block. */
  public static final long NOT_FOUND = -1;

  private final long[] offsets;

  /** An empty index. */
  public LzoIndex() {
    this(0);
  }

  /** An index to be filled with {@link #set}. */
  public LzoIndex(int blocks) {
    this(new long[blocks]);
  }

  private LzoIndex(long[] offsets) {
    this.offsets = offsets;
  }

  /**
   * Reads the index of {@code lzoFile}. One that is missing, corrupt or stale reads as empty.
   *
   * @throws IOException if the index shows that the file is truncated
   */
  public static LzoIndex readIndex(FileSystem fs, Path lzoFile) throws IOException {
    return new LzoIndex(IndexFile.readOffsets(fs, lzoFile));
  }

  /** Writes the index of {@code lzoFile}, instead of any old one. A corrupt file gets none. */
  public static void createIndex(FileSystem fs, Path lzoFile) throws IOException {
    IndexWriter.writeIndex(fs, lzoFile, false, () -> {});
  }

  /** Sets the offset of one block. */
  public void set(int blockNumber, long pos) {
    offsets[blockNumber] = pos;
  }

  /** The offset of one block. */
  public long getPosition(int block) {
    return offsets[block];
  }

  /** How many blocks are listed. */
  public int getNumberOfBlocks() {
    return offsets.length;
  }

  /** Whether no block is listed. */
  public boolean isEmpty() {
    return offsets.length == 0;
  }

  /** The first offset at or after {@code pos}, or {@link #NOT_FOUND}. */
  public long findNextPosition(long pos) {
    int searchResult = Arrays.binarySearch(offsets, pos);
    int block = searchResult >= 0 ? searchResult : -searchResult - 1;
    return block < offsets.length ? offsets[block] : NOT_FOUND;
  }

  /** 0 for a slice that starts at 0; otherwise its first offset, or {@link #NOT_FOUND}. */
  public long alignSliceStartToIndex(long start, long end) {
    if (start == 0) {
      return 0;
    }
    long first = findNextPosition(start);
    return first < end ? first : NOT_FOUND;
  }

  /** The first offset at or after {@code end}, or else {@code fileSize}. */
  public long alignSliceEndToIndex(long end, long fileSize) {
    long next = findNextPosition(end);
    return next == NOT_FOUND ? fileSize : next;
  }
}
