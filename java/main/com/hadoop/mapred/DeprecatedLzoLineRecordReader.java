package com.hadoop.mapred;

import com.hadoop.compression.text.SplitLineReader;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/** {@link com.hadoop.mapreduce.LzoLineRecordReader} for the older MapReduce API. */
public class DeprecatedLzoLineRecordReader implements RecordReader<LongWritable, Text> {
  private final SplitLineReader lines;

  DeprecatedLzoLineRecordReader(Configuration conf, FileSplit split) throws IOException {
    this(conf, split, Reporter.NULL);
  }

  DeprecatedLzoLineRecordReader(Configuration conf, FileSplit split, Reporter reporter)
      throws IOException {
    lines =
        new SplitLineReader(
            conf, split.getPath(), split.getStart(), split.getLength(), reporter::incrCounter);
  }

  @Override
  public LongWritable createKey() {
    return new LongWritable();
  }

  @Override
  public Text createValue() {
    return new Text();
  }

  @Override
  public boolean next(LongWritable key, Text value) throws IOException {
    return lines.next(key, value);
  }

  @Override
  public long getPos() throws IOException {
    return lines.getPosition();
  }

  @Override
  public float getProgress() throws IOException {
    return lines.getProgress();
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
