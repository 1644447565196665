package com.hadoop.mapred;

import com.hadoop.compression.internal.file.FileNames;
import com.hadoop.compression.internal.split.SplitPolicy;
import com.hadoop.compression.internal.stream.Salvage;
import com.hadoop.compression.text.InputListing;
import com.hadoop.compression.text.MidBlockSplit;
import com.hadoop.compression.text.Overrides;
import com.hadoop.compression.text.ReaderSelector;
import com.hadoop.compression.text.SplitPlanner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TextInputFormat;

/** {@link com.hadoop.mapreduce.LzoTextInputFormat} for the older MapReduce API. */
public class DeprecatedLzoTextInputFormat extends TextInputFormat {
  /** Created per job, because this API's {@code isSplitable} has no job parameter. */
  private SplitPlanner planner;

  @Override
  public void configure(JobConf conf) {
    super.configure(conf);
    planner = createPlanner(conf);
  }

  @Override
  protected FileStatus[] listStatus(JobConf conf) throws IOException {
    return InputListing.selectInputs(conf, Arrays.asList(super.listStatus(conf)))
        .toArray(new FileStatus[0]);
  }

  @Override
  protected boolean isSplitable(FileSystem fs, Path filename) {
    if (planner == null) {
      configure(new JobConf(fs.getConf()));
    }
    if (!FileNames.hasLzopExtension(filename.getName())) {
      return super.isSplitable(fs, filename);
    }
    return planner.isSplittable(filename);
  }

  @Override
  public InputSplit[] getSplits(JobConf conf, int numSplits) throws IOException {
    super.configure(conf);
    SplitPlanner jobPlanner = createPlanner(conf);
    planner = jobPlanner;
    return jobPlanner
        .alignSplits(
            Arrays.asList(super.getSplits(conf, numSplits)),
            DeprecatedLzoTextInputFormat::toNewApi,
            split ->
                split instanceof MidBlockSplit
                    ? new MidBlockSplit.OldApi(split)
                    : new FileSplit(split))
        .toArray(new FileSplit[0]);
  }

  @Override
  public RecordReader<LongWritable, Text> getRecordReader(
      InputSplit split, JobConf conf, Reporter reporter) throws IOException {
    FileSplit fileSplit = (FileSplit) split;
    ReaderSelector selector = new ReaderSelector(conf);
    if (!selector.usesLzoReader(fileSplit.getPath())
        || needsHadoopReader(conf, selector, fileSplit)) {
      return super.getRecordReader(
          split, selector.replaceStockSnappy(conf, fileSplit.getPath()), reporter);
    }
    reporter.setStatus(split.toString());
    return new DeprecatedLzoLineRecordReader(conf, fileSplit, reporter);
  }

  /** Hive 4 skips header and footer lines only if it is given Hadoop's own reader. */
  private static boolean needsHadoopReader(JobConf conf, ReaderSelector selector, FileSplit split)
      throws IOException {
    Path path = split.getPath();
    if (!SplitPolicy.skipsHeaderOrFooter(conf) || !FileNames.isDataFile(path.getName())) {
      return false;
    }
    if (!selector.usesLzoReaderByName(path)) {
      throw new IOException(
          path
              + " is compressed, but its name matches no codec, so a table that skips header or"
              + " footer lines cannot read it; rename it to end in .lzo or .snappy");
    }
    if (Salvage.isEnabled(conf)) {
      // Hadoop's reader would join the partial lines on both sides of a gap into one row.
      throw new IOException(
          path
              + ": "
              + Salvage.KEY
              + " cannot be used on a table that skips header or footer lines; read the file"
              + " through a table that does not");
    }
    return !FileNames.hasLzopExtension(path.getName())
        || split.getLength() == path.getFileSystem(conf).getFileStatus(path).getLen();
  }

  private SplitPlanner createPlanner(Configuration conf) {
    return new SplitPlanner(
        conf,
        !Overrides.isOverridden(
            this,
            DeprecatedLzoTextInputFormat.class,
            "getRecordReader",
            InputSplit.class,
            JobConf.class,
            Reporter.class));
  }

  private static org.apache.hadoop.mapreduce.lib.input.FileSplit toNewApi(InputSplit split) {
    FileSplit fileSplit = (FileSplit) split;
    try {
      return new org.apache.hadoop.mapreduce.lib.input.FileSplit(
          fileSplit.getPath(),
          fileSplit.getStart(),
          fileSplit.getLength(),
          fileSplit.getLocations());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
