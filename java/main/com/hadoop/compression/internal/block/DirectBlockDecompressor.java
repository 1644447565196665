package com.hadoop.compression.internal.block;

import com.hadoop.compression.internal.loader.NativeLibrary;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.hadoop.io.compress.DirectDecompressor;

/** Decodes one whole raw block from a direct buffer into another. */
public final class DirectBlockDecompressor implements DirectDecompressor {
  private final int strategy;

  /** {@code strategy} is the ordinal of a decompression strategy. */
  public DirectBlockDecompressor(int strategy) {
    NativeLibrary.require();
    this.strategy = strategy;
  }

  @Override
  public void decompress(ByteBuffer src, ByteBuffer dst) throws IOException {
    if (dst.isReadOnly()) {
      throw new IllegalArgumentException("dst is a read-only buffer");
    }
    if (src.hasRemaining()) {
      int length =
          BlockNatives2.decompressDirect(
              strategy, src, src.position(), src.remaining(), dst, dst.position(), dst.remaining());
      src.position(src.limit());
      dst.position(dst.position() + length);
    }
  }
}
