package com.hadoop.mapreduce;

import com.hadoop.compression.text.ReaderSelector;
import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;

/**
 * Selects the reader of a file by its content. That happens in {@link #initialize}, because {@code
 * TextInputFormat.createRecordReader} cannot throw an {@link IOException}.
 */
final class DetectingRecordReader extends RecordReader<LongWritable, Text> {
  private final ReaderSelector selector;
  private final LineRecordReader textReader;
  private RecordReader<LongWritable, Text> reader = new LzoLineRecordReader();

  DetectingRecordReader(ReaderSelector selector, LineRecordReader textReader) {
    this.selector = selector;
    this.textReader = textReader;
  }

  @Override
  public void initialize(InputSplit split, TaskAttemptContext context)
      throws IOException, InterruptedException {
    reader.close(); // Wrappers may initialize a reader twice.
    reader =
        selector.usesLzoReader(((FileSplit) split).getPath())
            ? new LzoLineRecordReader()
            : textReader;
    reader.initialize(split, context);
  }

  @Override
  public boolean nextKeyValue() throws IOException, InterruptedException {
    return reader.nextKeyValue();
  }

  @Override
  public LongWritable getCurrentKey() throws IOException, InterruptedException {
    return reader.getCurrentKey();
  }

  @Override
  public Text getCurrentValue() throws IOException, InterruptedException {
    return reader.getCurrentValue();
  }

  @Override
  public float getProgress() throws IOException, InterruptedException {
    return reader.getProgress();
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
