package com.hadoop.compression.text;

import com.hadoop.compression.internal.file.FileNames;
import com.hadoop.compression.internal.file.SourceFiles;
import com.hadoop.compression.internal.index.IndexFile;
import com.hadoop.compression.internal.loader.NativeLibrary;
import com.hadoop.compression.internal.split.SplitPolicy;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides how {@code .lzo} files are split, for the text input formats of both APIs. */
public final class SplitPlanner {
  private static final Logger LOG = LoggerFactory.getLogger(SplitPlanner.class);

  private final Configuration conf;
  private final boolean usesLzoReader;
  private final ReaderSelector selector;

  private enum Alignment {
    BLOCK_ALIGNED,
    UNALIGNED
  }

  /**
   * {@code usesLzoReader} is false if a subclass supplies the record reader, which may require
   * block-aligned splits.
   */
  public SplitPlanner(Configuration conf, boolean usesLzoReader) {
    this.conf = conf;
    this.usesLzoReader = usesLzoReader;
    selector = new ReaderSelector(conf);
  }

  /** Whether this planner was created for the same {@code Configuration} instance. */
  public boolean usesConfiguration(Configuration other) {
    return conf == other;
  }

  /** Whether a file may be divided into several splits. Opens no file. */
  public boolean isSplittable(Path path) {
    if (!FileNames.hasLzopExtension(path.getName())) {
      return selector.canHadoopSplit(path);
    }
    if (!SplitPolicy.canPlanSplits(conf)) {
      return false;
    }
    try {
      return selector.findStreamCodec(path) == null
          && (allowsUnalignedSplits()
              || IndexFile.getIndexLength(path.getFileSystem(conf), path) > 0);
    } catch (IOException e) {
      LOG.warn("Not splitting {}: {}", path, e.toString());
      return false;
    }
  }

  /**
   * Aligns the boundaries of Hadoop's splits to the blocks that an index lists. The functions
   * convert between the caller's split type and that of the new API.
   */
  public <S> List<S> alignSplits(
      List<S> splits, Function<S, FileSplit> toNewApi, Function<FileSplit, S> fromNewApi)
      throws IOException {
    List<S> aligned = new ArrayList<>();
    for (int first = 0, next = 0; first < splits.size(); first = next) {
      List<FileSplit> fileSplits = new ArrayList<>();
      // A file that is listed twice starts at 0 twice.
      do {
        fileSplits.add(toNewApi.apply(splits.get(next++)));
      } while (next < splits.size() && toNewApi.apply(splits.get(next)).getStart() > 0);
      if (fileSplits.size() > 1
          && FileNames.hasLzopExtension(fileSplits.get(0).getPath().getName())) {
        alignFile(fileSplits).forEach(split -> aligned.add(fromNewApi.apply(split)));
      } else {
        aligned.addAll(splits.subList(first, next));
      }
    }
    return aligned;
  }

  private boolean allowsUnalignedSplits() {
    return usesLzoReader && SplitPolicy.isSearchEnabled(conf);
  }

  private List<FileSplit> alignFile(List<FileSplit> splits) throws IOException {
    FileSplit first = splits.get(0);
    FileSplit last = splits.get(splits.size() - 1);
    long fileLength = last.getStart() + last.getLength();
    long[] ends =
        splits.stream().mapToLong(split -> split.getStart() + split.getLength()).toArray();
    Alignment alignment = alignToBlocks(first.getPath(), fileLength, ends);
    if (alignment == Alignment.UNALIGNED && !allowsUnalignedSplits()) {
      return Collections.singletonList(
          new FileSplit(first.getPath(), 0, fileLength, first.getLocations()));
    }
    List<FileSplit> aligned = new ArrayList<>();
    long start = 0;
    for (int i = 0; i < ends.length; i++) {
      if (ends[i] > start) {
        FileSplit split =
            new FileSplit(first.getPath(), start, ends[i] - start, splits.get(i).getLocations());
        aligned.add(alignment == Alignment.BLOCK_ALIGNED ? split : new MidBlockSplit(split));
        start = ends[i];
      }
    }
    return aligned;
  }

  /** Leaves {@code ends} unchanged if the file has no index that can be used. */
  private Alignment alignToBlocks(Path path, long fileLength, long[] ends) throws IOException {
    FileSystem fs = path.getFileSystem(conf);
    // The native library may be available on the cluster but not on the client's platform.
    if (IndexFile.getIndexLength(fs, path) <= 0 || !NativeLibrary.isLoaded()) {
      return Alignment.UNALIGNED;
    }
    return SourceFiles.withOpenFile(
        fs,
        path,
        file -> {
          try (IndexFile index = IndexFile.open(fs, path, file)) {
            return index == null ? Alignment.UNALIGNED : alignToBlocks(index, fileLength, ends);
          }
        });
  }

  private Alignment alignToBlocks(IndexFile index, long fileLength, long[] ends)
      throws IOException {
    long[] alignedEnds = ends.clone();
    int alignedCount = index.alignOffsets(fileLength, alignedEnds);
    if (alignedCount < 0) {
      return Alignment.UNALIGNED;
    }
    // Checks against the file cost requests. The LZO record reader verifies each boundary itself
    // and searches if it is invalid, so they are needed only for other readers, or for boundaries
    // after the last entry.
    IndexFile.Coverage coverage = IndexFile.Coverage.WHOLE_FILE;
    if (!allowsUnalignedSplits() || alignedCount < ends.length - 1) {
      coverage = index.checkCoverage(fileLength, false);
    }
    if (coverage == IndexFile.Coverage.NOTHING
        || (!allowsUnalignedSplits() && index.findBlocks(ends) == null)) {
      return Alignment.UNALIGNED;
    }
    System.arraycopy(alignedEnds, 0, ends, 0, alignedCount);
    if (coverage != IndexFile.Coverage.WHOLE_FILE && allowsUnalignedSplits()) {
      return Alignment.UNALIGNED;
    }
    Arrays.fill(ends, alignedCount, ends.length, fileLength);
    return Alignment.BLOCK_ALIGNED;
  }
}
