package com.hadoop.compression.demo;

import com.hadoop.compression.lzo.LzopCodec;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;

/** A word count job, built from Hadoop's own mapper and reducer. */
final class WordCount {
  private WordCount() {}

  /** The codecs for the input and the shuffle come from core-site.xml and mapred-site.xml. */
  static Counters runWithLzo(Configuration conf, Path input, Path output)
      throws IOException, InterruptedException, ClassNotFoundException {
    Job job = Job.getInstance(conf, "word count, LZO");
    FileOutputFormat.setOutputCompressorClass(job, LzopCodec.class);
    return run(job, input, output);
  }

  static Counters runUncompressed(Configuration conf, Path input, Path output)
      throws IOException, InterruptedException, ClassNotFoundException {
    Job job = Job.getInstance(conf, "word count, uncompressed");
    job.getConfiguration().setBoolean(MRJobConfig.MAP_OUTPUT_COMPRESS, false);
    return run(job, input, output);
  }

  private static Counters run(Job job, Path input, Path output)
      throws IOException, InterruptedException, ClassNotFoundException {
    job.setMapperClass(TokenCounterMapper.class);
    job.setReducerClass(IntSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(IntWritable.class);
    FileInputFormat.addInputPath(job, input);
    FileOutputFormat.setOutputPath(job, output);
    if (!job.waitForCompletion(false)) {
      throw new IOException("the job \"" + job.getJobName() + "\" failed; its log is above");
    }
    return job.getCounters();
  }
}
