package com.hadoop.compression.lzo;

import com.hadoop.compression.internal.file.FilePrefix;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import org.apache.hadoop.io.compress.CompressionInputStream;
import org.apache.hadoop.io.compress.Decompressor;

/**
 * {@link LzopCodec} under the other extensions of lzop files, since a codec can have only one.
 * Hadoop registers the simple name of each class as an alias, so none may be named {@code Lzop}.
 */
public final class LzopAliasCodecs {
  private LzopAliasCodecs() {}

  /** {@code .lzop}. */
  public static final class LzopExtension extends LzopCodec {
    @Override
    public String getDefaultExtension() {
      return ".lzop";
    }
  }

  /** {@code .LZO}, for the Hadoop versions that compare extensions by case. */
  public static final class LzoUpperCaseExtension extends LzopCodec {
    @Override
    public String getDefaultExtension() {
      return ".LZO";
    }
  }

  /** {@code .lzo.tmp}, which Flume leaves if it is killed. */
  public static final class LzoTmpExtension extends LzopCodec {
    @Override
    public String getDefaultExtension() {
      return ".lzo.tmp";
    }
  }

  /**
   * {@code .lzo.txt}, which SeaTunnel writes. The decompressed copy of an {@code .lzo} file may
   * have that name too, so text is returned unchanged.
   */
  public static final class LzoTxtExtension extends LzopCodec {
    @Override
    public String getDefaultExtension() {
      return ".lzo.txt";
    }

    @Override
    public CompressionInputStream createInputStream(InputStream in, Decompressor decompressor)
        throws IOException {
      byte[] prefix = FilePrefix.read(in);
      if (prefix.length == 0) {
        return super.createInputStream(in, decompressor);
      }
      // Errors can name the file only through a subclass of the JDK's stream; see StreamPaths.
      PushbackInputStream file = new PushbackInputStream(in, prefix.length) {};
      file.unread(prefix);
      return FilePrefix.isText(prefix)
          ? new UncompressedInputStream(file)
          : super.createInputStream(file, decompressor);
    }
  }

  private static final class UncompressedInputStream extends CompressionInputStream {
    UncompressedInputStream(InputStream in) throws IOException {
      super(in);
    }

    @Override
    public int read() throws IOException {
      return in.read();
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      return in.read(target, offset, length);
    }

    @Override
    public void resetState() {}
  }
}
