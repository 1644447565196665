package com.hadoop.mapreduce;

import com.hadoop.compression.internal.split.Delimiters;
import com.hadoop.compression.text.InputListing;
import com.hadoop.compression.text.Overrides;
import com.hadoop.compression.text.ReaderSelector;
import com.hadoop.compression.text.SplitPlanner;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;

/**
 * Reads lines from LZO and Snappy files in any container, and splits lzop files whether or not they
 * have an index. Other files are read as {@link TextInputFormat} reads them. A listing with both
 * LZO files and others requires {@code lzo.text.input.format.ignore.nonlzo} to be set.
 */
public class LzoTextInputFormat extends TextInputFormat {
  /** Set during {@link #getSplits}, so that all files share one codec factory. */
  private volatile SplitPlanner activePlanner;

  @Override
  protected List<FileStatus> listStatus(JobContext job) throws IOException {
    return InputListing.selectInputs(job.getConfiguration(), super.listStatus(job));
  }

  @Override
  protected boolean isSplitable(JobContext context, Path filename) {
    SplitPlanner planner = activePlanner;
    if (planner == null || !planner.usesConfiguration(context.getConfiguration())) {
      planner = createPlanner(context);
    }
    return planner.isSplittable(filename);
  }

  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException {
    SplitPlanner planner = createPlanner(job);
    activePlanner = planner;
    try {
      return planner.alignSplits(super.getSplits(job), FileSplit.class::cast, split -> split);
    } finally {
      activePlanner = null;
    }
  }

  @Override
  public RecordReader<LongWritable, Text> createRecordReader(
      InputSplit split, TaskAttemptContext context) {
    ReaderSelector selector = new ReaderSelector(context.getConfiguration());
    Path path = ((FileSplit) split).getPath();
    if (selector.usesLzoReaderByName(path)) {
      return new LzoLineRecordReader();
    }
    LineRecordReader hadoopReader =
        new LineRecordReader(Delimiters.getConfiguredDelimiter(context.getConfiguration()));
    return selector.hasCodec(path)
        ? hadoopReader
        : new DetectingRecordReader(selector, hadoopReader);
  }

  private SplitPlanner createPlanner(JobContext job) {
    return new SplitPlanner(
        job.getConfiguration(),
        !Overrides.isOverridden(
            this,
            LzoTextInputFormat.class,
            "createRecordReader",
            InputSplit.class,
            TaskAttemptContext.class));
  }
}
