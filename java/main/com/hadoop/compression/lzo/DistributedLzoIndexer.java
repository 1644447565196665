package com.hadoop.compression.lzo;

import com.hadoop.compression.internal.CorruptInputException;
import com.hadoop.compression.internal.index.IndexWriter;
import com.hadoop.compression.internal.index.IndexerFileVisitor;
import com.hadoop.compression.internal.stream.Salvage;
import com.hadoop.mapreduce.LzoSplitInputFormat;
import com.hadoop.mapreduce.LzoSplitRecordReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;
import org.slf4j.LoggerFactory;

/** Indexes {@code .lzo} files in a MapReduce job, with one task for each. */
public class DistributedLzoIndexer extends Configured implements Tool {
  /** Names the job. */
  public static final String JOB_NAME_KEY = "lzo.indexer.distributed.job.name";

  /** A longer job name is truncated to this length; 0 or less disables truncation. */
  public static final String JOB_NAME_MAX_LENGTH_KEY =
      "lzo.indexer.distributed.job.name.max.length";

  private static final int DEFAULT_JOB_NAME_MAX_LENGTH = 200;

  /** Returns 0 if every file now has an index, 1 if not, and -1 without arguments. */
  @Override
  public int run(String[] args) throws Exception {
    if (args.length == 0 || (args.length == 1 && args[0].equals("--help"))) {
      printUsage();
      ToolRunner.printGenericCommandUsage(System.err);
      return -1;
    }
    Configuration conf = getConf() == null ? new Configuration() : getConf();
    // Two tasks must not write one index, even if the arguments overlap.
    Set<Path> inputs = new LinkedHashSet<>();
    IndexerFileVisitor files = new IndexerFileVisitor(conf, (fs, lzoFile) -> inputs.add(lzoFile));
    for (String argument : args) {
      files.visitArgument(argument);
    }
    boolean indexed = inputs.isEmpty() || runJob(conf, getJobName(conf, args), inputs);
    return files.reportSuccess() && indexed ? 0 : 1;
  }

  static String getJobName(Configuration conf, String[] args) {
    String name = conf.get(JOB_NAME_KEY, "Distributed Lzo Indexer " + Arrays.toString(args));
    int maxLength = conf.getInt(JOB_NAME_MAX_LENGTH_KEY, DEFAULT_JOB_NAME_MAX_LENGTH);
    return maxLength > 0 && name.length() > maxLength ? name.substring(0, maxLength) + "..." : name;
  }

  private static boolean runJob(Configuration conf, String name, Set<Path> inputs)
      throws IOException, InterruptedException, ClassNotFoundException {
    Job job = Job.getInstance(conf, name);
    job.setJarByClass(DistributedLzoIndexer.class);
    job.setInputFormatClass(LiteralPathInputFormat.class);
    job.setMapperClass(IndexMapper.class);
    job.setMapSpeculativeExecution(false);
    job.setNumReduceTasks(0);
    job.setOutputFormatClass(NullOutputFormat.class);
    FileInputFormat.setInputPaths(job, inputs.toArray(new Path[0]));
    if (!job.waitForCompletion(true)) {
      return false;
    }
    long failureCount =
        inputs.size()
            - job.getCounters().findCounter(LzoSplitRecordReader.Counters.READ_SUCCESS).getValue();
    if (failureCount != 0) {
      System.err.println(
          "Cannot index "
              + failureCount
              + " of "
              + inputs.size()
              + " files; the logs of the tasks name them");
    }
    return failureCount == 0;
  }

  /** Runs the tool with Hadoop's generic options, and exits with its result. */
  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new DistributedLzoIndexer(), args));
  }

  /** Prints the command line on standard error. */
  public static void printUsage() {
    System.err.println(IndexerFileVisitor.formatUsage(DistributedLzoIndexer.class));
  }

  /**
   * Writes the index of its split's file. {@code LzoIndexOutputFormat} would write none for a file
   * without blocks, and cannot tell a failed task from a finished one.
   */
  static final class IndexMapper extends Mapper<Path, LongWritable, Void, Void> {
    @Override
    public void run(Context context) throws IOException {
      Configuration conf = context.getConfiguration();
      Path path = ((FileSplit) context.getInputSplit()).getPath();
      try {
        IndexWriter.writeIndex(path.getFileSystem(conf), path, Salvage.isEnabled(conf), context);
        context.getCounter(LzoSplitRecordReader.Counters.READ_SUCCESS).increment(1);
      } catch (CorruptInputException error) {
        // Other failures may be transient, so they fail the task, which is retried.
        LoggerFactory.getLogger(IndexMapper.class).error("Cannot index {}", error.getMessage());
      }
    }
  }

  /** Uses the input paths literally; Hadoop would expand globs and drop hidden files. */
  static final class LiteralPathInputFormat extends LzoSplitInputFormat {
    /** {@link IndexMapper} reads no records, so the reader does not open the file. */
    @Override
    public RecordReader<Path, LongWritable> createRecordReader(
        InputSplit split, TaskAttemptContext context) {
      return new LzoSplitRecordReader() {
        @Override
        public void initialize(InputSplit unused, TaskAttemptContext task) {}
      };
    }

    @Override
    protected List<FileStatus> listStatus(JobContext job) throws IOException {
      List<FileStatus> files = new ArrayList<>();
      for (Path path : getInputPaths(job)) {
        files.add(path.getFileSystem(job.getConfiguration()).getFileStatus(path));
      }
      TokenCache.obtainTokensForNamenodes(
          job.getCredentials(), getInputPaths(job), job.getConfiguration());
      return files;
    }
  }
}
