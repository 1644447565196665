package com.hadoop.mapreduce;

import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;

/** The output of an indexing job. Each index goes beside its file, so it needs no directory. */
public class LzoIndexOutputFormat extends OutputFormat<Path, LongWritable> {
  @Override
  public RecordWriter<Path, LongWritable> getRecordWriter(TaskAttemptContext context)
      throws IOException, InterruptedException {
    return new LzoIndexRecordWriter(context);
  }

  @Override
  public void checkOutputSpecs(JobContext context) throws IOException, InterruptedException {}

  @Override
  public OutputCommitter getOutputCommitter(TaskAttemptContext context)
      throws IOException, InterruptedException {
    return new NullOutputFormat<Path, LongWritable>().getOutputCommitter(context);
  }
}
