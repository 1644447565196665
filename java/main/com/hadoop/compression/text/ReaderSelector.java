package com.hadoop.compression.text;

import com.hadoop.compression.internal.StreamFormat;
import com.hadoop.compression.internal.file.FileNames;
import com.hadoop.compression.internal.file.FilePrefix;
import com.hadoop.compression.internal.loader.NativeLibrary;
import com.hadoop.compression.lzo.LzoCodec;
import com.hadoop.compression.lzo.LzopAliasCodecs.LzoTxtExtension;
import com.hadoop.compression.lzo.LzopCodec;
import com.hadoop.compression.snappy.FastSnappyCodec;
import com.hadoop.compression.snappy.SplittableSnappyCodec;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeys;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.io.compress.Decompressor;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.io.compress.SplittableCompressionCodec;
import org.apache.hadoop.mapred.JobConf;

/**
 * Selects the reader of an input file: {@code SplitLineReader}, a codec's stream, or Hadoop's line
 * reader. Use one instance for each planning call or split, since creating the codec factory is
 * slow.
 */
public final class ReaderSelector {
  private final Configuration conf;
  private volatile CompressionCodecFactory factory;

  /** The codec factory is created on first use. */
  public ReaderSelector(Configuration conf) {
    this.conf = conf;
  }

  /**
   * Whether {@code SplitLineReader} reads a file, instead of Hadoop's reader. Opens the file if its
   * name matches no codec.
   */
  public boolean usesLzoReader(Path path) throws IOException {
    return usesLzoReaderByName(path)
        || (!hasCodec(path) && findMagicNumber(path) != TextNatives2.NO_MAGIC);
  }

  /**
   * Whether the name alone selects {@code SplitLineReader}. Engines that list files themselves also
   * pass indexes and temporary files, which must yield no rows.
   */
  public boolean usesLzoReaderByName(Path path) {
    if (FileNames.isLzo(path.getName()) || !FileNames.isDataFile(path.getName())) {
      return true;
    }
    CompressionCodec codec = findCodec(path);
    return codec instanceof LzoCodec || codec instanceof FastSnappyCodec || isStockSnappy(codec);
  }

  /** Whether the name of a file matches a codec. */
  public boolean hasCodec(Path path) {
    return findCodec(path) != null;
  }

  /**
   * {@code job}, or a copy in which {@link FastSnappyCodec} replaces Hadoop's Snappy codec for
   * {@code path}, since that reads only one container.
   */
  public JobConf replaceStockSnappy(JobConf job, Path path) {
    if (!isStockSnappy(findCodec(path))) {
      return job;
    }
    String key = CommonConfigurationKeys.IO_COMPRESSION_CODECS_KEY;
    JobConf copy = new JobConf(job);
    copy.set(key, job.get(key, "") + "," + FastSnappyCodec.class.getName());
    return copy;
  }

  /**
   * Whether a file counts as an LZO file in a listing: its extension is that of an LZO codec, or of
   * no codec while its content has lzop's magic number. Only the latter opens the file. A backup
   * does not count, since it would repeat the rows of its original.
   */
  boolean isLzoFile(Path path) throws IOException {
    String name = path.getName();
    if (FileNames.isLzo(name)) {
      return true;
    }
    CompressionCodec codec = findCodec(path);
    if (codec instanceof LzoTxtExtension) {
      return !FilePrefix.isText(FilePrefix.read(conf, path));
    }
    if (codec != null) {
      return codec instanceof LzoCodec || FileNames.hasLzopExtension(name);
    }
    // The native library may be available on the cluster but not on the client's platform.
    return !FileNames.isBackup(name)
        && NativeLibrary.isLoaded()
        && findMagicNumber(path) == TextNatives2.LZOP_MAGIC;
  }

  /**
   * The codec whose stream must read a whole file, or null if the blocks of its splits can be read
   * directly. Opens the file only if it is named {@code *.lzo.txt}.
   */
  CompressionCodec findStreamCodec(Path path) throws IOException {
    CompressionCodec codec = findCodec(path);
    if (codec instanceof LzoTxtExtension) {
      return FilePrefix.isText(FilePrefix.read(conf, path)) ? codec : null;
    }
    if (codec instanceof LzopCodec) {
      boolean changesStream =
          overridesCreateInputStream(codec, InputStream.class)
              || overridesCreateInputStream(codec, InputStream.class, Decompressor.class);
      return changesStream ? codec : null;
    }
    return FileNames.isLzo(path.getName()) || isSnappyBlockStream(codec) ? null : codec;
  }

  /** The format to try first for a file without a {@link #findStreamCodec stream codec}. */
  StreamFormat getExpectedFormat(Path path) {
    return isSnappyBlockStream(findCodec(path))
        ? StreamFormat.ofSnappyBlockStream()
        : StreamFormat.ofLzop();
  }

  /** The rule of Hadoop's {@code TextInputFormat.isSplitable}, which creates a factory per call. */
  boolean canHadoopSplit(Path path) {
    CompressionCodec codec = findCodec(path);
    return codec == null || codec instanceof SplittableCompressionCodec;
  }

  private int findMagicNumber(Path path) throws IOException {
    NativeLibrary.require();
    return TextNatives2.findMagicNumber(FilePrefix.read(conf, path));
  }

  private CompressionCodec findCodec(Path path) {
    if (factory == null) {
      factory = new CompressionCodecFactory(conf);
    }
    return factory.getCodec(path);
  }

  private static boolean isStockSnappy(CompressionCodec codec) {
    return codec != null && codec.getClass() == SnappyCodec.class;
  }

  /** False for subclasses, which may change the stream. */
  private static boolean isSnappyBlockStream(CompressionCodec codec) {
    Class<?> type = codec == null ? null : codec.getClass();
    return isStockSnappy(codec)
        || type == FastSnappyCodec.class
        || type == SplittableSnappyCodec.class;
  }

  private static boolean overridesCreateInputStream(
      CompressionCodec codec, Class<?>... parameters) {
    return Overrides.isOverridden(codec, LzopCodec.class, "createInputStream", parameters);
  }
}
