package com.hadoop.compression.lzo;

import com.hadoop.compression.doctor.Diagnostics;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/**
 * Checks an installation, and prints the fix for each problem that it finds.
 *
 * <pre>hadoop jar hadoop-lzo-rs.jar com.hadoop.compression.lzo.Doctor [-conf FILE] [-D key=value]
 * </pre>
 */
public final class Doctor extends Configured implements Tool {
  /**
   * Exits with 0 if all checks pass, 1 if there is a problem and 2 if the arguments are invalid.
   */
  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new JobConf(), new Doctor(), args));
  }

  @Override
  public int run(String[] args) {
    if (args.length > 0) {
      System.err.println(
          "Usage: hadoop jar hadoop-lzo-rs.jar "
              + Doctor.class.getName()
              + " [-conf FILE] [-D key=value]");
      return 2;
    }
    return Diagnostics.runChecks(getConf(), System.out) ? 0 : 1;
  }
}
