package com.hadoop.compression.text;

import com.hadoop.compression.internal.file.FileNames;
import com.hadoop.compression.lzo.LzoInputFormatCommon;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Selects the entries of an input directory that are read. */
public final class InputListing {
  /** Hadoop 3's key, which Hadoop 2 has no constant for. */
  private static final String IGNORE_SUBDIRECTORIES_KEY =
      "mapreduce.input.fileinputformat.input.dir.nonrecursive.ignore.subdirs";

  private static final Logger LOG = LoggerFactory.getLogger(InputListing.class);

  private InputListing() {}

  /** The listed entries that are input. */
  public static List<FileStatus> selectInputs(Configuration conf, List<FileStatus> listed)
      throws IOException {
    boolean onlyLzo = LzoInputFormatCommon.getIgnoreNonLzoProperty(conf);
    List<FileStatus> inputs = new ArrayList<>();
    for (FileStatus status : listed) {
      String name = status.getPath().getName();
      if (status.isDirectory()) {
        if (!onlyLzo && !conf.getBoolean(IGNORE_SUBDIRECTORIES_KEY, false)) {
          throw new IOException(
              String.format(
                  "%s is a directory; set %s=true to read it, or %s=true to leave it out",
                  status.getPath(),
                  FileInputFormat.INPUT_DIR_RECURSIVE,
                  IGNORE_SUBDIRECTORIES_KEY));
        }
      } else if (FileNames.isDataFile(name)) {
        inputs.add(status);
      } else if (!FileNames.isIndex(name)) {
        LOG.info("Not reading the temporary file {}", status.getPath());
      }
    }
    if (onlyLzo) {
      return selectLzoFiles(new ReaderSelector(conf), inputs);
    }
    if (!isIgnoreNonLzoSet(conf) && inputs.size() > 1) {
      rejectMixedListing(new ReaderSelector(conf), inputs);
    }
    return inputs;
  }

  private static List<FileStatus> selectLzoFiles(ReaderSelector selector, List<FileStatus> files)
      throws IOException {
    List<FileStatus> lzoFiles = new ArrayList<>();
    List<FileStatus> otherFiles = new ArrayList<>();
    for (FileStatus status : files) {
      (selector.isLzoFile(status.getPath()) ? lzoFiles : otherFiles).add(status);
    }
    if (!otherFiles.isEmpty()) {
      LOG.info(
          "{}=true excludes {} of {} files, such as {}",
          LzoInputFormatCommon.IGNORE_NONLZO_KEY,
          otherFiles.size(),
          files.size(),
          otherFiles.get(0).getPath());
    }
    return lzoFiles;
  }

  /** Hadoop treats a value other than true or false as unset. */
  private static boolean isIgnoreNonLzoSet(Configuration conf) {
    String key = LzoInputFormatCommon.IGNORE_NONLZO_KEY;
    return conf.getBoolean(key, true) == conf.getBoolean(key, false);
  }

  /** Another file may be data or metadata, so either default could yield wrong rows. */
  private static void rejectMixedListing(ReaderSelector selector, List<FileStatus> inputs)
      throws IOException {
    Path lzoFile = null;
    Path otherFile = null;
    for (FileStatus status : inputs) {
      Path path = status.getPath();
      // An empty file yields no rows under either value, but an empty .lzo file shows the intent.
      if (status.getLen() == 0 && !FileNames.isLzo(path.getName())) {
        continue;
      }
      if (selector.isLzoFile(path)) {
        lzoFile = path;
      } else {
        otherFile = path;
      }
      if (lzoFile != null && otherFile != null) {
        throw new IOException(
            String.format(
                "the input has both LZO files, such as %s, and other files, such as %s; set"
                    + " %3$s=true to read only the LZO files, or %3$s=false to read all files",
                lzoFile, otherFile, LzoInputFormatCommon.IGNORE_NONLZO_KEY));
      }
    }
  }
}
