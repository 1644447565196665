package com.hadoop.mapreduce;

import com.hadoop.compression.internal.index.BlockOffsetIterator;
import com.hadoop.compression.internal.stream.Salvage;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/**
 * Returns the offset of each block of an lzop file. A corrupt file yields no record, and so no
 * index.
 */
public class LzoSplitRecordReader extends RecordReader<Path, LongWritable> {
  /** The counters of an indexing job. */
  public enum Counters {
    /** The number of files that were scanned to a valid end. */
    READ_SUCCESS
  }

  private final LongWritable offset = new LongWritable();
  private TaskAttemptContext context;
  private FileSplit split;
  private BlockOffsetIterator blocks;
  private boolean finished;

  @Override
  public void initialize(InputSplit genericSplit, TaskAttemptContext taskAttemptContext)
      throws IOException {
    context = taskAttemptContext;
    split = (FileSplit) genericSplit;
    Configuration conf = context.getConfiguration();
    Path path = split.getPath();
    blocks =
        new BlockOffsetIterator(path.getFileSystem(conf), path, Salvage.isEnabled(conf), context);
    try {
      blocks.validateFile();
    } catch (IOException e) {
      IOUtils.closeStream(blocks);
      finished = true;
      throw e;
    }
  }

  @Override
  public boolean nextKeyValue() throws IOException {
    if (finished) {
      return false;
    }
    long next = blocks.nextOffset();
    finished = next == BlockOffsetIterator.END;
    if (finished) {
      TaskCounters.increment(context, Counters.READ_SUCCESS, 1);
    } else {
      offset.set(next);
    }
    return !finished;
  }

  @Override
  public Path getCurrentKey() {
    return split.getPath();
  }

  @Override
  public LongWritable getCurrentValue() {
    return offset;
  }

  @Override
  public float getProgress() throws IOException {
    if (finished) {
      return 1;
    }
    return offset.get() == 0 ? 0 : Math.min(1, offset.get() / (float) split.getLength());
  }

  @Override
  public void close() throws IOException {
    if (blocks != null) {
      blocks.close();
    }
  }
}
