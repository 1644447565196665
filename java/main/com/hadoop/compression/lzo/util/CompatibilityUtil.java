package com.hadoop.compression.lzo.util;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/** hadoop-lzo's bridge between Hadoop 1 and 2. From Hadoop 2 on, each method is a direct call. */
public class CompatibilityUtil {
  /** Always true: only Hadoop 2 and later are supported. */
  public static boolean isVersion2x() {
    return true;
  }

  /** A context for running a reader or writer outside a task. */
  public static TaskAttemptContext newTaskAttemptContext(Configuration conf, TaskAttemptID id) {
    return new TaskAttemptContextImpl(conf, id);
  }

  /** The job's configuration. */
  public static Configuration getConfiguration(JobContext context) {
    return context.getConfiguration();
  }

  /** One of the task's counters. */
  public static Counter getCounter(TaskInputOutputContext<?, ?, ?, ?> context, Enum<?> counter) {
    return context.getCounter(counter);
  }

  /** Adds to a counter. */
  public static void incrementCounter(Counter counter, long increment) {
    counter.increment(increment);
  }

  /** The value of a counter. */
  public static long getCounterValue(Counter counter) {
    return counter.getValue();
  }
}
