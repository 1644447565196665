package integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hadoop.compression.lzo.LzopCodec;
import com.hadoop.compression.snappy.FastSnappyCodec;
import com.hadoop.mapreduce.LzoTextInputFormat;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.hadoop.util.ReflectionUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Counts the GET requests of the S3A client, with its classic and its default stream. */
class S3aRequestCountTest {
  private static final int MAX_GETS_PER_SPLIT = 8;
  private static final int MAX_GETS_FOR_PLANNING = 2;
  private static final int SPLIT_COUNT = 3;

  /** Makes each split about 14 MiB long. The default stream fetches at most 8 MiB per request. */
  private static final int TABLE_COPY_COUNT = 30;

  private static final int WRITE_LENGTH = 4096;

  private static LoopbackObjectStore store;

  @BeforeAll
  static void startStore() throws IOException {
    store = new LoopbackObjectStore();
    ByteArrayOutputStream lzop = new ByteArrayOutputStream();
    ByteArrayOutputStream index = new ByteArrayOutputStream();
    ByteArrayOutputStream snappy = new ByteArrayOutputStream();
    Configuration conf = new Configuration();
    conf.setInt("io.compression.codec.lzo.buffersize", 256 << 10);
    writeTables(
        ReflectionUtils.newInstance(LzopCodec.class, conf)
            .createIndexedOutputStream(lzop, new DataOutputStream(index)));
    writeTables(
        ReflectionUtils.newInstance(FastSnappyCodec.class, conf).createOutputStream(snappy));
    store.putObject("indexed.lzo", lzop.toByteArray());
    store.putObject("indexed.lzo.index", index.toByteArray());
    store.putObject("unindexed.lzo", lzop.toByteArray());
    store.putObject("unindexed.snappy", snappy.toByteArray());
  }

  private static void writeTables(OutputStream stream) throws IOException {
    byte[] table = Table.toBytes();
    try (OutputStream out = stream) {
      for (int copy = 0; copy < TABLE_COPY_COUNT; copy++) {
        for (int offset = 0; offset < table.length; offset += WRITE_LENGTH) {
          out.write(table, offset, Math.min(WRITE_LENGTH, table.length - offset));
        }
      }
    }
  }

  @AfterAll
  static void stopStore() {
    store.close();
  }

  @ParameterizedTest
  @CsvSource({
    "classic, LzoTextInputFormat, indexed.lzo",
    "classic, LzoTextInputFormat, unindexed.lzo",
    "classic, TextInputFormat, unindexed.lzo",
    "classic, TextInputFormat, unindexed.snappy",
    "default, LzoTextInputFormat, indexed.lzo",
    "default, LzoTextInputFormat, unindexed.lzo",
    "default, TextInputFormat, unindexed.lzo",
    "default, TextInputFormat, unindexed.snappy"
  })
  void splitNeedsFewRequests(String streamType, String formatName, String key) throws Exception {
    Configuration conf = store.createConf();
    if (!streamType.equals("default")) {
      conf.set("fs.s3a.input.stream.type", streamType);
    }
    conf.set("io.compression.codecs", Input.SPLITTABLE_CODECS);
    Path path = LoopbackObjectStore.getPath(key);
    long length = path.getFileSystem(conf).getFileStatus(path).getLen();
    conf.set(TextInputFormat.INPUT_DIR, path.toString());
    conf.setLong(TextInputFormat.SPLIT_MAXSIZE, length / SPLIT_COUNT + 1);
    TaskAttemptContext context = new TaskAttemptContextImpl(conf, new TaskAttemptID());
    TextInputFormat format =
        formatName.equals("TextInputFormat") ? new TextInputFormat() : new LzoTextInputFormat();
    String label = String.join(", ", streamType, formatName, key);

    store.takeGetRequests();
    List<InputSplit> splits = format.getSplits(context);
    assertGetCount(label + ", planning", MAX_GETS_FOR_PLANNING);
    assertEquals(SPLIT_COUNT, splits.size());
    int rowCount = 0;
    Text[] expectedRows = Table.ROWS.stream().map(Text::new).toArray(Text[]::new);
    for (InputSplit split : splits) {
      try (RecordReader<LongWritable, Text> reader = format.createRecordReader(split, context)) {
        reader.initialize(split, context);
        for (; reader.nextKeyValue(); rowCount++) {
          assertEquals(expectedRows[rowCount % expectedRows.length], reader.getCurrentValue());
        }
      }
      assertGetCount(label + ", " + split, MAX_GETS_PER_SPLIT);
    }
    assertEquals(TABLE_COPY_COUNT * Table.ROWS.size(), rowCount);
  }

  private static void assertGetCount(String label, int maxCount) throws IOException {
    // The next task must not use this one's stream type, or the bytes that it has cached.
    FileSystem.closeAll();
    List<String> requests = store.takeGetRequests();
    String message = label + ": " + requests.size() + " GET requests: " + requests;
    System.err.println(message);
    assertTrue(requests.size() <= maxCount, message);
  }
}
