package integration;

import static integration.Table.assertSameRows;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hadoop.compression.lzo.DistributedLzoIndexer;
import com.hadoop.compression.lzo.LzoCodec;
import com.hadoop.compression.lzo.LzopCodec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobCounter;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.v2.MiniMRYarnCluster;
import org.apache.hadoop.util.ToolRunner;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** HDFS and YARN: files of many HDFS blocks, and tasks in JVMs of their own. */
class ClusterTest {
  /** Differs from every codec's block size, so that compressed blocks span HDFS blocks. */
  private static final int HDFS_BLOCK_BYTES = 600 * 512;

  @TempDir static Path directory;
  private static MiniDFSCluster hdfs;
  private static MiniMRYarnCluster yarn;
  private static FileSystem fs;

  @BeforeAll
  static void startCluster() throws IOException {
    Configuration conf = new Configuration();
    conf.setInt("dfs.namenode.fs-limits.min-block-size", HDFS_BLOCK_BYTES);
    conf.setInt("dfs.blocksize", HDFS_BLOCK_BYTES);
    hdfs = new MiniDFSCluster.Builder(conf, directory.resolve("hdfs").toFile()).build();
    fs = hdfs.getFileSystem();

    String jvmOptions =
        "-Xmx256m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xverify:none"
            + " -Dorg.xerial.snappy.use.systemlib=true -Djava.library.path="
            + System.getProperty("java.library.path");
    conf.set("mapreduce.map.java.opts", jvmOptions);
    conf.set("mapreduce.reduce.java.opts", jvmOptions);
    conf.set("yarn.app.mapreduce.am.command-opts", jvmOptions);
    conf.setBoolean("mapreduce.map.speculative", false);
    conf.setBoolean("mapreduce.reduce.speculative", false);
    conf.setInt("mapreduce.job.running.map.limit", 3);
    conf.setInt("yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms", 100);
    conf.setInt("yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", 100);
    // A nearly full disk would otherwise take the only node out of service.
    conf.setBoolean("yarn.nodemanager.disk-health-checker.enable", false);
    conf.setInt(
        "yarn.nodemanager.disk-health-checker.max-disk-utilization-per-disk-percentage", 100);
    yarn = new MiniMRYarnCluster("yarn");
    yarn.init(conf);
    yarn.start();
  }

  @AfterAll
  static void stopCluster() {
    yarn.stop();
    hdfs.shutdown();
  }

  @Test
  void distributedIndexerOutputSplitsJobIntoManyTasks() throws Exception {
    org.apache.hadoop.fs.Path input = upload(Input.LZO.create(directory));
    String[] arguments = {input.toString()};
    assertEquals(
        0,
        ToolRunner.run(
            new Configuration(yarn.getConfig()), new DistributedLzoIndexer(), arguments));
    Path indexedLocally = Input.INDEXED_LZO.create(directory);
    assertEquals(
        Files.size(indexedLocally.resolve("t.lzo.index")),
        Files.size(download(input).resolve("t.lzo.index")));

    Job job = Api.MAPRED.createCopyJob(yarn.getConfig(), input, input.suffix(".out"));
    Api.MAPRED.useLzoInputFormat(job);
    job.setNumReduceTasks(1);
    CompressionKeys.OLD.compressMapOutput(job, LzoCodec.class);
    assertCopiesWithManyTasks(job, input);
    Jobs.assertMapOutputWasCompressed(job);
  }

  @Test
  void unindexedLzoSplits() throws Exception {
    org.apache.hadoop.fs.Path input = upload(Input.LZO.create(directory));
    Job job = Api.MAPREDUCE.createCopyJob(yarn.getConfig(), input, input.suffix(".out"));
    Api.MAPREDUCE.useLzoInputFormat(job);
    assertCopiesWithManyTasks(job, input);
  }

  @Test
  void snappySplitsAndShufflesThroughStockCodec() throws Exception {
    org.apache.hadoop.fs.Path input = upload(Input.SNAPPY.create(directory));
    Job job = Api.MAPREDUCE.createCopyJob(yarn.getConfig(), input, input.suffix(".out"));
    job.getConfiguration().set("io.compression.codecs", Input.SPLITTABLE_CODECS);
    job.setNumReduceTasks(1);
    CompressionKeys.NEW.compressMapOutput(job, SnappyCodec.class);
    assertCopiesWithManyTasks(job, input);
    Jobs.assertMapOutputWasCompressed(job);
  }

  private static void assertCopiesWithManyTasks(Job job, org.apache.hadoop.fs.Path input)
      throws Exception {
    CompressionKeys.NEW.compressOutput(job, LzopCodec.class);
    Jobs.run(job);

    assertSameRows(Table.ROWS, Output.readRows(download(input.suffix(".out")), ".lzo"));
    assertEquals(Table.ROWS.size(), Jobs.getCounter(job, TaskCounter.MAP_INPUT_RECORDS));
    assertTrue(Jobs.getCounter(job, JobCounter.TOTAL_LAUNCHED_MAPS) >= 4);
    assertEquals(0, Jobs.getCounter(job, JobCounter.NUM_FAILED_MAPS));
  }

  private static org.apache.hadoop.fs.Path upload(Path local) throws IOException {
    org.apache.hadoop.fs.Path remote = new org.apache.hadoop.fs.Path("/" + local.getFileName());
    fs.copyFromLocalFile(Jobs.toHadoopPath(local), remote);
    return remote;
  }

  private static Path download(org.apache.hadoop.fs.Path remote) throws IOException {
    Path local = directory.resolve(remote.getName() + ".copy");
    fs.copyToLocalFile(remote, Jobs.toHadoopPath(local));
    return local;
  }
}
