package com.hadoop.compression.lzo;

import com.hadoop.compression.internal.StreamFormat;
import com.hadoop.compression.internal.stream.BlockInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.io.compress.Decompressor;

/**
 * Reads all members of an lzop file, and verifies each block before returning any of its bytes.
 *
 * <p>The constructor consumes exactly the header. The caller may then seek the source to any block.
 * The source is never read beyond the current block.
 */
public class LzopInputStream extends BlockInputStream {
  private long headerLength;

  /** Reads the header at once. {@code bufferSize} is ignored: buffers are sized by the blocks. */
  public LzopInputStream(InputStream in, Decompressor decompressor, int bufferSize)
      throws IOException {
    this(in, decompressor, false);
  }

  @SuppressWarnings("this-escape") // Subclasses of hadoop-lzo's stream expect this call.
  LzopInputStream(InputStream in, Decompressor decompressor, boolean salvage) throws IOException {
    super(in, decompressor, StreamFormat.ofLzop(), salvage);
    readHeader(in);
  }

  /** Consumes the header, and tells an {@link LzopDecompressor} which checksums the blocks have. */
  protected void readHeader(InputStream in) throws IOException {
    getReader().readHeader(in);
    headerLength = getReader().getBytesRead();
    if (decompressor instanceof LzopDecompressor) {
      ((LzopDecompressor) decompressor).setHeaderFlags(getReader().getChecksumFlags());
    }
  }

  /** How many bytes were consumed after the header. */
  public long getCompressedBytesRead() {
    return getReader().getBytesRead() - headerLength;
  }
}
