package com.hadoop.compression.lzo;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.hadoop.compression.lzo.util.CompatibilityUtil;
import com.hadoop.compression.testing.Format;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.counters.GenericCounter;
import org.junit.jupiter.api.Test;

class CompatibilityUtilTest {
  @Test
  void contextHasConfigurationAndId() {
    TaskAttemptID id = TaskAttemptID.forName("attempt_1_0002_m_000003_4");
    TaskAttemptContext context =
        CompatibilityUtil.newTaskAttemptContext(Format.createConf("a", "b"), id);
    assertEquals("b", CompatibilityUtil.getConfiguration(context).get("a"));
    assertEquals(id, context.getTaskAttemptID());
  }

  @Test
  void incrementsCounter() {
    Counter counter = new GenericCounter("rows", "rows", 5);
    CompatibilityUtil.incrementCounter(counter, 1L << 32);
    assertEquals(5 + (1L << 32), CompatibilityUtil.getCounterValue(counter));
  }
}
