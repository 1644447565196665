package com.hadoop.compression.lzo;

import static com.hadoop.compression.lzo.DistributedLzoIndexer.JOB_NAME_KEY;
import static com.hadoop.compression.lzo.DistributedLzoIndexer.JOB_NAME_MAX_LENGTH_KEY;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.hadoop.compression.testing.Format;
import org.junit.jupiter.api.Test;

class IndexerJobNameTest {
  @Test
  void nameListsArgumentsUnlessSetAndIsTruncatedToLimit() {
    assertEquals("Distributed Lzo Indexer [a, b]", buildJobName());
    assertEquals("nightly", buildJobName(JOB_NAME_KEY, "nightly", JOB_NAME_MAX_LENGTH_KEY, "0"));
    assertEquals("night...", buildJobName(JOB_NAME_KEY, "nightly", JOB_NAME_MAX_LENGTH_KEY, "5"));
  }

  private static String buildJobName(String... settings) {
    return DistributedLzoIndexer.getJobName(Format.createConf(settings), new String[] {"a", "b"});
  }
}
