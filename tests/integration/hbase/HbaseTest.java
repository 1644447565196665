package integration;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import org.apache.hadoop.hbase.io.compress.Compression;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.compress.CompressionOutputStream;
import org.apache.hadoop.io.compress.Compressor;
import org.apache.hadoop.io.compress.Decompressor;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** HBase's compression layer, called as its file writer and reader call it. */
class HbaseTest {
  @ParameterizedTest
  @EnumSource(names = {"LZO", "SNAPPY"})
  void blocksFromOneReusedStreamDecodeSeparately(Compression.Algorithm algorithm)
      throws IOException {
    byte[] table = Table.toBytes();
    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    Compressor compressor = algorithm.getCompressor();
    CompressionOutputStream out = algorithm.createPlainCompressionStream(compressed, compressor);
    for (int length : new int[] {1, 65536, 100, table.length, 65537}) {
      byte[] block = Arrays.copyOfRange(table, table.length - length, table.length);
      compressed.reset();
      out.resetState();
      out.write(block);
      out.flush();
      out.finish();
      assertArrayEquals(block, decompressBlock(algorithm, compressed.toByteArray(), length));
    }
    algorithm.returnCompressor(compressor);
  }

  @ParameterizedTest
  @EnumSource(names = {"LZO", "SNAPPY"})
  void writingContinuesAfterEachFlush(Compression.Algorithm algorithm) throws IOException {
    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    Compressor compressor = algorithm.getCompressor();
    OutputStream out = algorithm.createCompressionStream(compressed, compressor, 0);
    for (int row = 0; row < Table.ROWS.size(); row += 1000) {
      out.write(Table.toBytes(Table.ROWS.subList(row, row + 1000), "\n"));
      out.flush();
    }
    algorithm.returnCompressor(compressor);

    byte[] table = Table.toBytes();
    assertArrayEquals(table, decompressBlock(algorithm, compressed.toByteArray(), table.length));
    assertTrue(compressed.size() < table.length * 0.8);
  }

  private static byte[] decompressBlock(
      Compression.Algorithm algorithm, byte[] compressed, int length) throws IOException {
    Decompressor decompressor = algorithm.getDecompressor();
    assertTrue(decompressor.getClass().getName().startsWith("com.hadoop.compression."));
    byte[] block = new byte[length];
    try (InputStream in =
        algorithm.createDecompressionStream(
            new ByteArrayInputStream(compressed), decompressor, 0)) {
      IOUtils.readFully(in, block, 0, length);
    }
    algorithm.returnDecompressor(decompressor);
    return block;
  }
}
