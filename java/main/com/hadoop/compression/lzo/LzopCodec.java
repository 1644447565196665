package com.hadoop.compression.lzo;

import com.hadoop.compression.internal.stream.Salvage;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionInputStream;
import org.apache.hadoop.io.compress.CompressionOutputStream;
import org.apache.hadoop.io.compress.Compressor;
import org.apache.hadoop.io.compress.Decompressor;

/** LZO in {@code .lzo} files, as the {@code lzop} program reads and writes them. */
public class LzopCodec extends LzoCodec {
  /** The first bytes of every lzop file. */
  public static final byte[] LZO_MAGIC = {(byte) 0x89, 'L', 'Z', 'O', 0, '\r', '\n', 0x1a, '\n'};

  /** The lzop version in the headers that are written. */
  public static final int LZOP_VERSION = 0x1010;

  /** The oldest lzop version that reads what is written. */
  public static final int LZOP_COMPAT_VERSION = 0x0940;

  /** The extension of lzop files. */
  public static final String DEFAULT_LZO_EXTENSION = ".lzo";

  @Override
  public CompressionOutputStream createOutputStream(OutputStream out) throws IOException {
    return createOutputStream(out, new LzoCompressor());
  }

  @Override
  public CompressionOutputStream createOutputStream(OutputStream out, Compressor compressor)
      throws IOException {
    return createIndexedOutputStream(out, null, compressor);
  }

  /** A stream that also writes the file's index to {@code indexOut}, and closes that too. */
  public CompressionOutputStream createIndexedOutputStream(
      OutputStream out, DataOutputStream indexOut) throws IOException {
    return createIndexedOutputStream(out, indexOut, new LzoCompressor());
  }

  /** A stream that also writes the file's index to {@code indexOut}, and closes that too. */
  public CompressionOutputStream createIndexedOutputStream(
      OutputStream out, DataOutputStream indexOut, Compressor compressor) throws IOException {
    Configuration checkedConf = getCheckedConf();
    return new LzopOutputStream(
        out,
        indexOut,
        compressor,
        getBufferSize(checkedConf),
        getCompressionStrategy(checkedConf),
        getCompressionLevel(checkedConf));
  }

  @Override
  public CompressionInputStream createInputStream(InputStream in) throws IOException {
    return createInputStream(in, new LzopDecompressor(DEFAULT_LZO_BUFFER_SIZE));
  }

  @Override
  public CompressionInputStream createInputStream(InputStream in, Decompressor decompressor)
      throws IOException {
    return new LzopInputStream(in, decompressor, Salvage.isEnabled(getCheckedConf()));
  }

  @Override
  public Decompressor createDecompressor() {
    return new LzopDecompressor(getBufferSize(getCheckedConf()));
  }

  @Override
  public Class<? extends Decompressor> getDecompressorType() {
    getCheckedConf();
    return LzopDecompressor.class;
  }

  @Override
  public String getDefaultExtension() {
    return DEFAULT_LZO_EXTENSION;
  }
}
