package com.hadoop.compression.jvm;

import static com.hadoop.compression.jvm.LibraryClassLoader.invoke;

import com.hadoop.compression.jvm.Operation.Action;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TextInputFormat;

/** Our jar's index and split natives, on files in the working directory. */
final class FileOperations {
  private static final int BUFFER_SIZE = 32 << 10;
  private static final int BLOCK_COUNT = 3;

  private final LibraryClassLoader loader;
  private final JobConf conf = new JobConf(CodecOperations.createConfiguration(BUFFER_SIZE));
  private final FileSystem fileSystem = new ForklessFileSystem();
  private final Class<?> indexClass;

  /** Hadoop's local file system without the chmod process that it starts for each new file. */
  public static final class ForklessFileSystem extends RawLocalFileSystem {
    @Override
    public void setPermission(Path path, FsPermission permission) {}
  }

  private FileOperations(LibraryClassLoader loader) throws Exception {
    this.loader = loader;
    conf.setClass("fs.file.impl", ForklessFileSystem.class, FileSystem.class);
    conf.setBoolean("fs.file.impl.disable.cache", true);
    fileSystem.initialize(URI.create("file:///"), conf);
    indexClass = loader.loadClass("com.hadoop.compression.lzo.LzoIndex");
  }

  static List<Operation> list(LibraryClassLoader loader) throws Exception {
    return new FileOperations(loader).createOperations();
  }

  private List<Operation> createOperations() throws Exception {
    byte[] content =
        TestData.getCompressed(
            "file",
            () ->
                CodecOperations.compress(
                    CodecOperations.createCodec(loader, CodecOperations.LZOP, conf),
                    TestData.TEXT));
    Path unindexed = createFile("unindexed.lzo", content);
    Path reindexed = createFile("reindexed.lzo", content);
    Path truncated = createFile("truncated.lzo", TestData.dropSecondHalf(content));
    Path indexed = createFile("indexed.lzo", content);
    if (!new File("indexed.lzo.index").exists()) {
      prepareIndexing(indexed).run();
    }
    return Arrays.asList(
        new Operation("create an index", () -> prepareIndexing(reindexed)),
        new Operation(
            "index a truncated file",
            () -> Operation.expectIoException("at byte", prepareIndexing(truncated)::run)),
        new Operation("read indexed splits", () -> () -> readSplits(indexed, content.length)),
        new Operation("read unindexed splits", () -> () -> readSplits(unindexed, content.length)));
  }

  private static Path createFile(String name, byte[] content) throws IOException {
    if (!new File(name).exists()) {
      Files.write(Paths.get(name), content);
    }
    return new Path(new File(name).toURI());
  }

  private Action prepareIndexing(Path file) throws Exception {
    Method createIndex = indexClass.getMethod("createIndex", FileSystem.class, Path.class);
    Method readIndex = indexClass.getMethod("readIndex", FileSystem.class, Path.class);
    Method getBlockCount = indexClass.getMethod("getNumberOfBlocks");
    return () -> {
      invoke(createIndex, null, fileSystem, file);
      return invoke(getBlockCount, invoke(readIndex, null, fileSystem, file)).equals(BLOCK_COUNT);
    };
  }

  /** Returns whether two splits yield every line exactly once. */
  private boolean readSplits(Path file, int fileLength) throws Exception {
    byte[] output = new byte[2 * TestData.TEXT.length];
    int length = 0;
    TextInputFormat format =
        loader.createInstance(
            TextInputFormat.class, "com.hadoop.mapred.DeprecatedLzoTextInputFormat");
    int[] boundaries = {0, fileLength / 2, fileLength};
    for (int index = 0; index < 2; index++) {
      int start = boundaries[index];
      FileSplit split = new FileSplit(file, start, boundaries[index + 1] - start, new String[0]);
      RecordReader<LongWritable, Text> reader = format.getRecordReader(split, conf, Reporter.NULL);
      try {
        LongWritable key = reader.createKey();
        for (Text line = reader.createValue(); reader.next(key, line); ) {
          System.arraycopy(line.getBytes(), 0, output, length, line.getLength());
          length += line.getLength();
          output[length++] = '\n';
        }
      } finally {
        reader.close();
      }
    }
    return TestData.isEqual(TestData.TEXT, output, length);
  }
}
