package com.hadoop.compression.lzo;

import com.hadoop.compression.internal.CompressionSettings;
import com.hadoop.compression.internal.Container;
import com.hadoop.compression.internal.stream.BlockOutputStream;
import com.hadoop.compression.internal.stream.BlockWriter;
import com.hadoop.compression.lzo.LzoCompressor.CompressionStrategy;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.io.compress.Compressor;

/** Writes an lzop file of one member, with a CRC-32 checksum for each block. */
public class LzopOutputStream extends BlockOutputStream {
  /** The stream that receives the index, or null. */
  protected DataOutputStream indexOut;

  /** Writes the header immediately. The level is that of the compressor. */
  public LzopOutputStream(
      OutputStream out, Compressor compressor, int bufferSize, CompressionStrategy strategy)
      throws IOException {
    this(out, null, compressor, bufferSize, strategy);
  }

  /** Writes the header at once, and later each block's offset to {@code indexOut}. */
  public LzopOutputStream(
      OutputStream out,
      DataOutputStream indexOut,
      Compressor compressor,
      int bufferSize,
      CompressionStrategy strategy)
      throws IOException {
    this(
        out,
        indexOut,
        compressor,
        bufferSize,
        strategy,
        ((LzoCompressor) compressor).getCompressionLevel());
  }

  LzopOutputStream(
      OutputStream out,
      DataOutputStream indexOut,
      Compressor compressor,
      int bufferSize,
      CompressionStrategy strategy,
      int level)
      throws IOException {
    super(
        out,
        indexOut,
        compressor,
        Container.LZOP,
        new CompressionSettings(getLzopStrategyOrdinal(strategy), level, bufferSize));
    this.indexOut = indexOut;
  }

  /** Writes a header that declares a CRC-32 of each block's uncompressed data. */
  protected static void writeLzopHeader(OutputStream out, CompressionStrategy strategy, int level)
      throws IOException {
    BlockWriter.writeHeader(out, Container.LZOP, getLzopStrategyOrdinal(strategy), level);
  }

  /** As {@link #writeLzopHeader(OutputStream, CompressionStrategy, int)}, with no level set. */
  protected static void writeLzopHeader(OutputStream out, CompressionStrategy strategy)
      throws IOException {
    writeLzopHeader(out, strategy, LzoCodec.UNDEFINED_COMPRESSION_LEVEL);
  }

  private static int getLzopStrategyOrdinal(CompressionStrategy strategy) throws IOException {
    if (!strategy.name().startsWith("LZO1X_")) {
      throw new IOException("Incompatible lzop strategy: " + strategy);
    }
    return strategy.ordinal();
  }
}
