package com.hadoop.mapreduce;

import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * Increments a counter if it exists; the contexts that engines and tests construct may have none.
 */
final class TaskCounters {
  private TaskCounters() {}

  static void increment(TaskAttemptContext context, Enum<?> name, long amount) {
    Counter counter = context.getCounter(name);
    if (counter != null) {
      counter.increment(amount);
    }
  }
}
