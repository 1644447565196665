package com.hadoop.compression.bench;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.zip.Deflater;

/** The sample files, by name. */
final class Corpus {
  private static final int GENERATED_SAMPLE_LENGTH = 2 << 20;
  private static final String[] WORDS = {
    "order", "customer", "invoice", "shipment", "warehouse", "refund", "search", "basket", "login"
  };

  final Map<String, byte[]> files = new TreeMap<>();

  private Corpus() {}

  /**
   * Loads the files in {@code directory} except its README, or generated samples if it is the empty
   * string.
   */
  static Corpus load(String directory) throws IOException {
    Corpus corpus = new Corpus();
    if (directory.isEmpty()) {
      corpus.files.put("log", generateSample(Corpus::writeLogLine));
      corpus.files.put("csv", generateSample(Corpus::writeCsvLine));
      corpus.files.put("json", generateSample(Corpus::writeJsonLine));
      corpus.files.put("records", generateSample(Corpus::writeBinaryRecord));
      return corpus;
    }
    File[] entries = new File(directory).listFiles();
    for (File file : entries == null ? new File[0] : entries) {
      if (file.isFile() && file.length() > 0 && !file.getName().startsWith("README")) {
        corpus.files.put(file.getName(), Files.readAllBytes(file.toPath()));
      }
    }
    if (corpus.files.isEmpty()) {
      throw new IOException("there are no sample files in " + directory);
    }
    return corpus;
  }

  /** Whether a sample is lines of text. */
  static boolean isText(byte[] sample) {
    int lineCount = 0;
    for (byte value : sample) {
      if (value == 0) {
        return false;
      }
      lineCount += value == '\n' ? 1 : 0;
    }
    return lineCount > sample.length / 4096;
  }

  /** False for data that is compressed already, which every codec stores as literals. */
  static boolean isCompressible(byte[] sample) {
    Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    deflater.setInput(sample);
    deflater.finish();
    int compressedLength = deflater.deflate(new byte[sample.length]);
    deflater.end();
    return compressedLength < 0.95 * sample.length;
  }

  private interface RecordWriter {
    void write(DataOutputStream out, Random random) throws IOException;
  }

  private static byte[] generateSample(RecordWriter recordWriter) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    Random random = new Random(1);
    while (out.size() < GENERATED_SAMPLE_LENGTH) {
      recordWriter.write(out, random);
    }
    return bytes.toByteArray();
  }

  private static void writeLogLine(DataOutputStream out, Random random) throws IOException {
    writeFormatted(
        out,
        "%d INFO web-%02d GET /api/%s/%d %d ms request=%08x\n",
        1_700_000_000_000L + out.size(),
        random.nextInt(20),
        pickWord(random),
        random.nextInt(10_000),
        random.nextInt(900),
        random.nextInt());
  }

  private static void writeCsvLine(DataOutputStream out, Random random) throws IOException {
    writeFormatted(
        out,
        "%d,2024-%02d-%02d,%s,%s,%.2f,%d\n",
        out.size(),
        1 + random.nextInt(12),
        1 + random.nextInt(28),
        pickWord(random),
        pickWord(random),
        100 * random.nextDouble(),
        random.nextInt(50));
  }

  private static void writeJsonLine(DataOutputStream out, Random random) throws IOException {
    writeFormatted(
        out,
        "{\"id\":%d,\"event\":\"%s\",\"user\":{\"id\":%d,\"last\":\"%s\"},\"ok\":%b}\n",
        out.size(),
        pickWord(random),
        random.nextInt(100_000),
        pickWord(random),
        random.nextBoolean());
  }

  private static void writeBinaryRecord(DataOutputStream out, Random random) throws IOException {
    out.writeUTF(pickWord(random));
    out.writeLong(out.size());
    out.writeInt(random.nextInt(1000));
    out.writeFloat(random.nextInt(200) / 4f);
  }

  private static String pickWord(Random random) {
    return WORDS[random.nextInt(WORDS.length)];
  }

  private static void writeFormatted(DataOutputStream out, String format, Object... values)
      throws IOException {
    out.write(String.format(Locale.ROOT, format, values).getBytes(StandardCharsets.US_ASCII));
  }
}
