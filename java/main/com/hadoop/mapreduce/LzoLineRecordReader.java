package com.hadoop.mapreduce;

import com.hadoop.compression.text.SplitLineReader;
import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/**
 * Reads the lines of any split of an {@code .lzo} file. Keys are compressed offsets, and repeat.
 */
public class LzoLineRecordReader extends RecordReader<LongWritable, Text> {
  private final LongWritable key = new LongWritable();
  private final Text value = new Text();
  private SplitLineReader lines;

  @Override
  public void initialize(InputSplit genericSplit, TaskAttemptContext context)
      throws IOException, InterruptedException {
    if (lines != null) {
      lines.close(); // Wrappers may initialize a reader twice.
    }
    FileSplit split = (FileSplit) genericSplit;
    lines =
        new SplitLineReader(
            context.getConfiguration(),
            split.getPath(),
            split.getStart(),
            split.getLength(),
            (counter, amount) -> TaskCounters.increment(context, counter, amount));
  }

  @Override
  public boolean nextKeyValue() throws IOException, InterruptedException {
    return lines.next(key, value);
  }

  @Override
  public LongWritable getCurrentKey() throws IOException, InterruptedException {
    return key;
  }

  @Override
  public Text getCurrentValue() throws IOException, InterruptedException {
    return value;
  }

  @Override
  public float getProgress() {
    return lines == null ? 0 : lines.getProgress();
  }

  /** The current offset in the compressed file. */
  public long getPos() throws IOException {
    return lines == null ? 0 : lines.getPosition();
  }

  @Override
  public void close() throws IOException {
    if (lines != null) {
      lines.close();
    }
  }
}
