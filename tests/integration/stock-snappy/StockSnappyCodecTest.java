package integration;

import static integration.Table.assertSameRows;

import com.hadoop.compression.snappy.FastSnappyCodec;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.mapreduce.Job;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Hadoop's own SnappyCodec on our libsnappyjava.so. */
class StockSnappyCodecTest {
  @TempDir Path directory;

  @BeforeAll
  static void assertLibraryIsLoaded() {
    SnappyJava.assertUsesHadoopLzoRsLibrary();
  }

  @Test
  void compressesMapOutputAndBlockSequenceFiles() throws Exception {
    Path output = directory.resolve("output");
    Job job = Api.MAPREDUCE.createCopyJob(new Configuration(), Input.LZO.create(directory), output);
    job.setNumReduceTasks(2);
    Api.MAPREDUCE.useSequenceFileOutput(job);
    CompressionKeys.NEW.compressMapOutput(job, SnappyCodec.class);
    CompressionKeys.NEW.compressOutput(job, SnappyCodec.class, CompressionType.BLOCK);
    Jobs.run(job);

    assertSameRows(Table.ROWS, Subprocesses.runOnStockJvm(StockSnappyReader.class, output));
    Jobs.assertMapOutputWasCompressed(job);
  }

  @ParameterizedTest
  @ValueSource(classes = {SnappyCodec.class, FastSnappyCodec.class})
  void stockHadoopReadsTextWrittenBy(Class<?> codec) throws Exception {
    Path output = directory.resolve("output");
    Job job = Api.MAPRED.createCopyJob(new Configuration(), Input.SNAPPY.create(directory), output);
    CompressionKeys.OLD.compressOutput(job, codec);
    Jobs.run(job);

    assertSameRows(Table.ROWS, Subprocesses.runOnStockJvm(StockSnappyReader.class, output));
  }
}
