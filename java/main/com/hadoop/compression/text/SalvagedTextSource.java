package com.hadoop.compression.text;

import com.hadoop.compression.internal.split.Delimiters;
import com.hadoop.compression.internal.split.WholeRecordFilter;
import com.hadoop.compression.internal.stream.Salvage;
import com.hadoop.compression.lzo.SalvageCounter;
import java.io.IOException;
import java.util.function.ObjLongConsumer;
import org.apache.hadoop.conf.Configuration;

/** The whole lines of a salvaged file. What was skipped is added to the job's counters. */
final class SalvagedTextSource implements TextSource {
  private final TextSource source;
  private final Salvage salvage;
  private final WholeRecordFilter records;
  private final ObjLongConsumer<Enum<?>> counters;
  private long reportedGapCount;
  private long reportedByteCount;

  SalvagedTextSource(Configuration conf, TextSource source, ObjLongConsumer<Enum<?>> counters) {
    this.source = source;
    this.counters = counters;
    salvage = source.getSalvage();
    records =
        new WholeRecordFilter(source::read, salvage, Delimiters.getConfiguredDelimiter(conf), conf);
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    int count = records.read(target, offset, length);
    if (salvage.getGapCount() > reportedGapCount) {
      counters.accept(SalvageCounter.GAPS, salvage.getGapCount() - reportedGapCount);
      counters.accept(
          SalvageCounter.SKIPPED_BYTES, salvage.getSkippedByteCount() - reportedByteCount);
      reportedGapCount = salvage.getGapCount();
      reportedByteCount = salvage.getSkippedByteCount();
    }
    return count;
  }

  @Override
  public long getPosition() throws IOException {
    return source.getPosition();
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
