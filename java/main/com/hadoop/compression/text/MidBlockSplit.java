package com.hadoop.compression.text;

import java.io.IOException;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/**
 * A split whose boundaries need not be block offsets. hadoop-lzo's readers can lose rows of such a
 * split without an error. A node that still runs hadoop-lzo lacks this class, so the task fails
 * there instead.
 */
public final class MidBlockSplit extends FileSplit {
  /** For deserialization by Hadoop. */
  public MidBlockSplit() {}

  MidBlockSplit(FileSplit split) throws IOException {
    super(split.getPath(), split.getStart(), split.getLength(), split.getLocations());
  }

  /** The same for the older MapReduce API. */
  public static final class OldApi extends org.apache.hadoop.mapred.FileSplit {
    /** For deserialization by Hadoop. */
    public OldApi() {}

    /** Wraps a split of the newer API. */
    public OldApi(FileSplit split) {
      super(split);
    }
  }
}
