package com.hadoop.mapreduce;

import com.hadoop.compression.internal.index.IndexWriter;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Writes each run of records with the same key as the index of that file. */
public class LzoIndexRecordWriter extends RecordWriter<Path, LongWritable> {
  private final Configuration conf;
  private Path lzoFile;
  private IndexWriter index;

  /** Creates no file until the first record. */
  public LzoIndexRecordWriter(TaskAttemptContext context) {
    conf = context.getConfiguration();
  }

  @Override
  public void write(Path path, LongWritable offset) throws IOException, InterruptedException {
    if (!path.equals(lzoFile)) {
      commit();
      index = new IndexWriter(path.getFileSystem(conf), path);
      lzoFile = path;
    }
    index.add(offset.get());
  }

  @Override
  public void close(TaskAttemptContext context) throws IOException, InterruptedException {
    commit();
  }

  private void commit() throws IOException {
    try (IndexWriter finished = index) {
      index = null;
      lzoFile = null;
      if (finished != null) {
        finished.commit();
      }
    }
  }
}
