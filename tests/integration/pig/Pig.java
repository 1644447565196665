package integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.apache.pig.ExecType;
import org.apache.pig.PigServer;
import org.apache.pig.backend.executionengine.ExecJob;

/** Runs Pig Latin in local mode. */
final class Pig {
  static final String LOAD =
      "rows = LOAD '$input' AS (id:int, customer:chararray, note:chararray);";

  private Pig() {}

  /** Runs a script that reads {@code $input} and stores to {@code $output}. */
  static void run(Path input, Path output, String... statements) throws IOException {
    Properties properties = new Properties();
    properties.setProperty("pig.splitCombination", "false");
    // Local mode does not read core-site.xml, with its small blocks.
    properties.setProperty("mapreduce.input.fileinputformat.split.maxsize", "300000");
    properties.setProperty("pig.jobcontrol.sleep", "50");
    properties.setProperty("pig.temp.dir", System.getProperty("java.io.tmpdir"));
    Map<String, String> parameters = new HashMap<>();
    parameters.put("input", input.toString());
    parameters.put("output", output.toString());

    PigServer pig = new PigServer(ExecType.LOCAL, properties);
    try {
      pig.setBatchOn();
      pig.registerScript(
          new ByteArrayInputStream(String.join("\n", statements).getBytes(UTF_8)), parameters);
      for (ExecJob job : pig.executeBatch()) {
        assertEquals(
            ExecJob.JOB_STATUS.COMPLETED,
            job.getStatus(),
            "the Pig job failed; see the suite's log");
      }
    } finally {
      pig.shutdown();
    }
  }
}
