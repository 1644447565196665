package com.hadoop.compression.natives;

import static com.hadoop.compression.testing.Streams.assertFails;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hadoop.compression.testing.Format;
import com.hadoop.compression.testing.Golden;
import com.hadoop.compression.testing.Samples;
import com.hadoop.compression.testing.Subprocesses;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.io.compress.Compressor;
import org.apache.hadoop.io.compress.Decompressor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** libgplcompression.so under stubs for an unchanged hadoop-lzo jar. */
class LibraryOnlyTest extends DirectBufferCodecTest {
  private static final String COMPRESSOR = "com.hadoop.compression.lzo.LzoCompressor";
  private static final String DECOMPRESSOR = "com.hadoop.compression.lzo.LzoDecompressor";
  private static final int LZO1X_1 = 34;
  private static final int LZO1X_999 = 38;
  private static final int LZO1X = 12;
  private static final List<String> FAMILIES =
      Arrays.asList("LZO1B", "LZO1C", "LZO1F", "LZO1X", "LZO1Y", "LZO1Z", "LZO2A");
  private static final int[] DECODERS = {2, 4, 8, LZO1X, 18, 24, 26};
  private static final ChildFirstClassLoader JAR = ChildFirstClassLoader.createForStubs("0.4.19");

  @Override
  Compressor createCompressor(int bufferSize) throws Throwable {
    return JAR.create(Compressor.class, COMPRESSOR, LZO1X_1, bufferSize);
  }

  @Override
  Decompressor createDecompressor(int bufferSize) throws Throwable {
    return JAR.create(Decompressor.class, DECOMPRESSOR, LZO1X, bufferSize);
  }

  @Override
  Format getFormat() {
    return Format.LZO_DEFLATE;
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.4.15", "0.4.19"})
  void bindsToFieldsOfEachRelease(String release) throws Throwable {
    ChildFirstClassLoader jar = ChildFirstClassLoader.createForStubs(release);
    Compressor compressor = jar.create(Compressor.class, COMPRESSOR, LZO1X_1, BUFFER_SIZE);
    Decompressor decompressor = jar.create(Decompressor.class, DECOMPRESSOR, LZO1X, BUFFER_SIZE);
    assertEquals(
        release.equals("0.4.19"),
        Arrays.toString(compressor.getClass().getDeclaredFields())
            .contains("lzoCompressLevelFunc"));
    byte[] uncompressed = Samples.generateLines(1000);
    assertArrayEquals(
        uncompressed, decompressBlock(decompressor, compressBlock(compressor, uncompressed)));
    assertEquals(0x20a0, getField(compressor, "LZO_LIBRARY_VERSION").get(null));
    assertEquals(0x20a0, getField(decompressor, "LZO_LIBRARY_VERSION").get(null));
  }

  static Stream<Golden> listReadableFiles() {
    return listGoldenFiles("lzo_deflate")
        .filter(golden -> !golden.name.matches(".*\\.lzo1a?\\..*"));
  }

  @ParameterizedTest
  @MethodSource("listReadableFiles")
  void readsGoldenFilesWithAnyBufferSize(Golden golden) throws Throwable {
    String name = golden.getStrategy() == null ? "LZO1X" : golden.getStrategy();
    int strategy = DECODERS[FAMILIES.indexOf(name.substring(0, 5))];
    for (int bufferSize : new int[] {64, BUFFER_SIZE, 4 * BUFFER_SIZE}) {
      try {
        Decompressor decompressor =
            JAR.create(Decompressor.class, DECOMPRESSOR, strategy, bufferSize);
        assertArrayEquals(golden.readUncompressed(), decompress(decompressor, golden.readBytes()));
      } catch (IOException e) {
        if (e.getMessage().contains("install liblzo2")) {
          Subprocesses.skipForMissing("liblzo2");
        }
        throw e;
      }
    }
  }

  @Test
  void readsBlocksOf256KibWithBuffersOfHadoop34() throws Throwable {
    byte[] uncompressed =
        Samples.concat(
            new byte[300_000],
            Samples.generateRandomBytes(600_000, 1),
            Samples.generateLines(50_000));
    assertArrayEquals(
        uncompressed,
        decompress(
            createDecompressor(BUFFER_SIZE), getFormat().compress(uncompressed, 4 * BUFFER_SIZE)));
  }

  @Test
  void blockOverLimitIsRejectedAndGrowsNothing() throws Throwable {
    // One literal, then a match that each zero makes 255 bytes longer.
    byte[] compressed =
        Samples.concat(new byte[] {18, 'a', 32}, new byte[270_000], new byte[] {1, 0, 0, 17, 0, 0});
    Decompressor decompressor = createDecompressor(BUFFER_SIZE);
    assertFails(() -> decompressBlock(decompressor, compressed), "limit of 67108864 bytes");
    assertEquals(BUFFER_SIZE, getField(decompressor, "directBufferSize").get(decompressor));
  }

  @Test
  void rejectsUserBufferRangeOutsideArray() throws Throwable {
    Decompressor decompressor = createDecompressor(BUFFER_SIZE);
    assertNativeThrows(NullPointerException.class, decompressor, "userBufLen", 10);
    assertNativeThrows(IndexOutOfBoundsException.class, decompressor, "userBuf", new byte[9]);
    assertNativeThrows(
        IndexOutOfBoundsException.class, decompressor, "userBufOff", Integer.MAX_VALUE);
  }

  @Test
  void levelComesFromItsField() throws Throwable {
    byte[] uncompressed = Golden.read("plain/crlf.txt");
    assertTrue(compressAtLevel(9, uncompressed).length < compressAtLevel(1, uncompressed).length);
    assertArrayEquals(
        uncompressed,
        decompressBlock(createDecompressor(BUFFER_SIZE), compressAtLevel(9, uncompressed)));
    assertFails(() -> compressAtLevel(10, uncompressed), "LZO1X_999", "from 1 to 9");
  }

  @Test
  void constructorsRejectUncheckedFamilies() {
    assertFails(
        () -> JAR.create(Compressor.class, COMPRESSOR, 0, BUFFER_SIZE), "LZO1 is not supported");
    assertFails(
        () -> JAR.create(Decompressor.class, DECOMPRESSOR, 1, BUFFER_SIZE),
        "LZO1A is not supported");
  }

  private static byte[] compressAtLevel(int level, byte[] uncompressed) throws Throwable {
    Compressor compressor = JAR.create(Compressor.class, COMPRESSOR, LZO1X_999, BUFFER_SIZE);
    setField(compressor, "lzoCompressionLevel", level);
    return compressBlock(compressor, uncompressed);
  }
}
