package com.hadoop.compression.text;

import com.hadoop.compression.internal.CorruptInputException;
import com.hadoop.compression.internal.file.FileNames;
import com.hadoop.compression.internal.file.SourceFiles;
import com.hadoop.compression.internal.split.Delimiters;
import com.hadoop.compression.internal.stream.Salvage;
import java.io.Closeable;
import java.io.IOException;
import java.util.function.ObjLongConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The record reader of both MapReduce APIs. Together, any splits of a file yield the rows that
 * {@code TextInputFormat} returns for the uncompressed text.
 */
public final class SplitLineReader implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(SplitLineReader.class);
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xef, (byte) 0xbb, (byte) 0xbf};

  private final Path path;
  private final long start;
  private final long end;
  private final int maxLength;
  private final TextSource text;
  private final LineScanner scanner;
  private boolean hasStarted;
  private boolean isFirstLine;
  private long position;

  /**
   * Opens the split, whose boundaries need not be block offsets. {@code counters} increments a job
   * counter.
   */
  public SplitLineReader(
      Configuration conf, Path path, long start, long length, ObjLongConsumer<Enum<?>> counters)
      throws IOException {
    this.path = path;
    this.start = start;
    end = start + length;
    position = start;
    isFirstLine = start == 0;
    maxLength = conf.getInt(LineRecordReader.MAX_LINE_LENGTH, Integer.MAX_VALUE);
    try {
      text = open(conf, counters);
    } catch (CorruptInputException error) {
      throw SourceFiles.addPath(path, error);
    }
    scanner = new LineScanner(text, Delimiters.getConfiguredDelimiter(conf));
  }

  private TextSource open(Configuration conf, ObjLongConsumer<Enum<?>> counters)
      throws IOException {
    TextSource source = openSource(conf);
    if (!Salvage.isEnabled(conf)) {
      return source;
    }
    if (source.getSalvage() == null) {
      // A codec that wraps BlockInputStream hides its gaps, so corrupt input stays an error.
      source.close();
      Configuration withoutSalvage = new Configuration(conf);
      withoutSalvage.setBoolean(Salvage.KEY, false);
      return openSource(withoutSalvage);
    }
    source.getSalvage().setPath(path);
    return new SalvagedTextSource(conf, source, counters);
  }

  private TextSource openSource(Configuration conf) throws IOException {
    if (!FileNames.isDataFile(path.getName())) {
      return TextSource.EMPTY;
    }
    ReaderSelector selector = new ReaderSelector(conf);
    CompressionCodec codec = selector.findStreamCodec(path);
    if (codec == null) {
      return new LzopTextSource(conf, path, selector.getExpectedFormat(path), start, end);
    }
    return start == 0 ? new CodecTextSource(conf, path, codec) : TextSource.EMPTY;
  }

  /**
   * Reads the next line. The key is 0 for the file's first line, and otherwise the compressed
   * offset reached before the call.
   */
  public boolean next(LongWritable key, Text value) throws IOException {
    try {
      if (!hasStarted && start > 0) {
        scanner.skipLine();
        position = Math.max(start, text.getPosition());
      }
      hasStarted = true;
      if (!advanceToRecord()) {
        return false;
      }
      key.set(position);
      scanner.copyTo(value);
      position = text.getPosition();
      return true;
    } catch (CorruptInputException error) {
      throw SourceFiles.addPath(path, error);
    }
  }

  private boolean advanceToRecord() throws IOException {
    while (scanner.ownsNextLine()) {
      boolean found = scanner.nextLine((long) maxLength + BYTE_ORDER_MARK.length);
      if (isFirstLine) {
        scanner.stripPrefix(BYTE_ORDER_MARK);
        isFirstLine = false;
      }
      long size = scanner.getLengthWithDelimiter();
      if (!found || size == 0) {
        return false;
      }
      if (size < maxLength) {
        return true;
      }
      LOG.info("Skipped a line of {} bytes in {}", size, path);
    }
    return false;
  }

  /** The current offset in the compressed file. */
  public long getPosition() {
    return position;
  }

  /** The fraction of the split that has been read, from 0 to 1. */
  public float getProgress() {
    return start == end ? 0 : Math.min(1, (position - start) / (float) (end - start));
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
