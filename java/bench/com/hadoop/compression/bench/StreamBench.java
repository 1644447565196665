package com.hadoop.compression.bench;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/** Compares the codec streams with aircompressor, Hadoop's SnappyCodec and liblzo2. Needs lzop. */
final class StreamBench {
  private static final String LZOP = "com.hadoop.compression.lzo.LzopCodec";
  private static final String LZO = "com.hadoop.compression.lzo.LzoCodec";
  private static final String FAST_SNAPPY = "com.hadoop.compression.snappy.FastSnappyCodec";
  private static final String STOCK_SNAPPY = "org.apache.hadoop.io.compress.SnappyCodec";
  private static final int DEFAULT_BUFFER_SIZE = 256 << 10;
  private static final int SMALL_BUFFER_SIZE = 64 << 10;
  private static final String BULK_CALL_LENGTH = "65536";
  private static final int SMALL_SAMPLE_LENGTH = 512 << 10;

  private static IsolatedCodec stockCodecOnSystemLibrary;

  private StreamBench() {}

  /** Whole files, in calls of 100 bytes or 64 KiB. */
  static void runBulkCalls(Corpus corpus) throws Exception {
    IsolatedCodec aircompressorLzop =
        new IsolatedCodec("io.airlift.compress.lzo.LzopCodec", DEFAULT_BUFFER_SIZE);
    IsolatedCodec aircompressorLzo =
        new IsolatedCodec("io.airlift.compress.lzo.LzoCodec", DEFAULT_BUFFER_SIZE);
    Comparison comparison = new Comparison("LZO streams", corpus.files);
    compareReads(
        comparison,
        "LzopCodec read / aircompressor",
        BULK_CALL_LENGTH,
        new IsolatedCodec(LZOP, DEFAULT_BUFFER_SIZE),
        aircompressorLzop,
        Liblzo2::compressWithLzop);
    compareReads(
        comparison,
        "LzoCodec read / aircompressor",
        BULK_CALL_LENGTH,
        new IsolatedCodec(LZO, DEFAULT_BUFFER_SIZE),
        aircompressorLzo,
        aircompressorLzo.createEncoder(BULK_CALL_LENGTH));
    for (String codec : new String[] {LZOP, LZO}) {
      for (int bufferSize : new int[] {DEFAULT_BUFFER_SIZE, SMALL_BUFFER_SIZE}) {
        IsolatedCodec product = new IsolatedCodec(codec, bufferSize);
        for (String callLength : new String[] {"100", BULK_CALL_LENGTH}) {
          String name = codec.substring(codec.lastIndexOf('.') + 1);
          String label =
              String.format(
                  "%s, %d KiB buffer, writes of %s / liblzo2", name, bufferSize >> 10, callLength);
          comparison.measureRow(
              label,
              product.createWriter(callLength),
              Liblzo2.createCompressionBaseline(bufferSize));
        }
      }
    }

    IsolatedCodec stock = new IsolatedCodec(STOCK_SNAPPY, DEFAULT_BUFFER_SIZE);
    comparison = new Comparison("Snappy streams, against stock SnappyCodec", corpus.files);
    compareReadsAndWrites(
        comparison,
        "FastSnappyCodec",
        BULK_CALL_LENGTH,
        new IsolatedCodec(FAST_SNAPPY, DEFAULT_BUFFER_SIZE),
        stock);
    compareReadsAndWrites(
        comparison,
        "SnappyCodec on our library",
        BULK_CALL_LENGTH,
        getStockCodecOnSystemLibrary(),
        stock);
  }

  /** 100-byte records, single bytes and short-lived streams. */
  static void runSmallCalls(Corpus corpus) throws Exception {
    Map<String, byte[]> samples = new TreeMap<>(corpus.files);
    samples.replaceAll((name, uncompressed) ->
        Arrays.copyOf(uncompressed, Math.min(uncompressed.length, SMALL_SAMPLE_LENGTH)));
    IsolatedCodec aircompressorLzo =
        new IsolatedCodec("io.airlift.compress.lzo.LzoCodec", DEFAULT_BUFFER_SIZE);
    IsolatedCodec stock = new IsolatedCodec(STOCK_SNAPPY, DEFAULT_BUFFER_SIZE);
    Comparison comparison =
        new Comparison("Small calls: LZO against aircompressor, Snappy against stock", samples);
    compareSmallCalls(
        comparison, "LzoCodec", new IsolatedCodec(LZO, DEFAULT_BUFFER_SIZE), aircompressorLzo);
    compareSmallCalls(
        comparison, "FastSnappyCodec", new IsolatedCodec(FAST_SNAPPY, DEFAULT_BUFFER_SIZE), stock);
    compareSmallCalls(
        comparison, "SnappyCodec on our library", getStockCodecOnSystemLibrary(), stock);
  }

  private static void compareSmallCalls(
      Comparison comparison, String name, IsolatedCodec product, IsolatedCodec baseline)
      throws Exception {
    // A SequenceFile names its codec, so each implementation must read its own output.
    comparison.measureRow(
        name + ", 100-byte records, read",
        product.createReader("records", product.createEncoder("records")),
        baseline.createReader("records", baseline.createEncoder("records")));
    comparison.measureRow(
        name + ", 100-byte records, write",
        product.createWriter("records"),
        baseline.createWriter("records"));
    compareReadsAndWrites(comparison, name + ", single bytes,", "1", product, baseline);
    compareReadsAndWrites(comparison, name + ", 1 KiB pages,", "pages", product, baseline);
  }

  private static void compareReadsAndWrites(
      Comparison comparison,
      String label,
      String accessPattern,
      IsolatedCodec product,
      IsolatedCodec baseline)
      throws Exception {
    compareReads(
        comparison,
        label + " read",
        accessPattern,
        product,
        baseline,
        baseline.createEncoder(accessPattern));
    comparison.measureRow(
        label + " write",
        product.createWriter(accessPattern),
        baseline.createWriter(accessPattern));
  }

  private static void compareReads(
      Comparison comparison,
      String label,
      String accessPattern,
      IsolatedCodec product,
      IsolatedCodec baseline,
      IsolatedCodec.InputEncoder encoder)
      throws Exception {
    comparison.measureRow(
        label,
        product.createReader(accessPattern, encoder),
        baseline.createReader(accessPattern, encoder));
  }

  private static IsolatedCodec getStockCodecOnSystemLibrary() throws Exception {
    if (stockCodecOnSystemLibrary == null) {
      stockCodecOnSystemLibrary =
          IsolatedCodec.createWithSystemSnappyJava(STOCK_SNAPPY, DEFAULT_BUFFER_SIZE);
    }
    return stockCodecOnSystemLibrary;
  }
}
