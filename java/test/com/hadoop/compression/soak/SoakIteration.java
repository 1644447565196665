package com.hadoop.compression.soak;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hadoop.compression.jvm.ThrowingClassLoader;
import com.hadoop.compression.lzo.LzoCodec;
import com.hadoop.compression.lzo.LzopCodec;
import com.hadoop.compression.lzo.SplittableLzopCodec;
import com.hadoop.compression.snappy.SplittableSnappyCodec;
import com.hadoop.compression.testing.Format;
import com.hadoop.compression.testing.Samples;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.hadoop.io.compress.CodecPool;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.Compressor;
import org.apache.hadoop.io.compress.Decompressor;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.util.ReflectionUtils;

/** One use of a codec, with every byte checked. */
final class SoakIteration {
  private static final byte[] DATA =
      Samples.concat(
          Samples.generateLines(60_000),
          Samples.generateRandomBytes(200_000, 1),
          new byte[200_000],
          Samples.generateLines(60_000));
  private static final List<CompressionCodec> CODECS = new ArrayList<>();

  static {
    for (int bufferSize : new int[] {1 << 10, 64 << 10, 256 << 10, 2 << 20}) {
      for (Format format : Format.values()) {
        CODECS.add(format.createCodec(Format.createConfWithBufferSize(bufferSize)));
      }
    }
    CODECS.add(ReflectionUtils.newInstance(SplittableLzopCodec.class, Format.createConf()));
    CODECS.add(ReflectionUtils.newInstance(SplittableSnappyCodec.class, Format.createConf()));
    CODECS.add(
        Format.LZOP.createCodec(
            Format.createConf(
                LzoCodec.LZO_COMPRESSOR_KEY,
                "LZO1X_999",
                LzoCodec.LZO_COMPRESSION_LEVEL_KEY,
                "1")));
    if (Boolean.getBoolean("org.xerial.snappy.use.systemlib")) {
      CODECS.add(ReflectionUtils.newInstance(SnappyCodec.class, Format.createConf()));
    }
  }

  enum Kind {
    VALID,
    TRUNCATED,
    FLIPPED,
    FAILING_SOURCE,
    FAILING_SINK,
    ABANDONED
  }

  private interface OutputVerifier {
    void verify(ByteBuffer bytes, int position);
  }

  private final SplittableRandom random;
  private final CompressionCodec codec;
  private final byte[] uncompressed;

  /**
   * Block boundaries follow the write calls, so every file of an iteration repeats their lengths.
   */
  private final long writeSeed;

  SoakIteration(long seed) {
    random = new SplittableRandom(seed);
    codec = CODECS.get(random.nextInt(CODECS.size()));
    int length = 2 + random.nextInt(2 << random.nextInt(20));
    int start = random.nextInt(DATA.length - length);
    uncompressed = Arrays.copyOfRange(DATA, start, start + length);
    writeSeed = random.nextLong();
  }

  /** A quarter of the iterations run with a context class loader that throws. */
  Kind run() throws IOException {
    Thread thread = Thread.currentThread();
    ClassLoader original = thread.getContextClassLoader();
    if (random.nextInt(4) == 0) {
      thread.setContextClassLoader(new ThrowingClassLoader(random.nextBoolean()));
    }
    try {
      return runRandomKind();
    } finally {
      thread.setContextClassLoader(original);
    }
  }

  private Kind runRandomKind() throws IOException {
    // Hadoop's own SnappyCodec corrupts its pool on bad input, whichever library it runs on.
    Kind kind =
        codec instanceof SnappyCodec
            ? Kind.VALID
            : Kind.values()[random.nextInt(Kind.values().length)];
    byte[] compressed = write(new FailingSink(Integer.MAX_VALUE));
    int faultOffset = random.nextInt(compressed.length);
    switch (kind) {
      case VALID:
        assertEquals(
            uncompressed.length,
            read(new ByteArrayInputStream(compressed), this::assertOriginalBytes));
        break;
      case TRUNCATED:
        readCorrupt(Arrays.copyOf(compressed, faultOffset), this::assertOriginalBytes);
        break;
      case FLIPPED:
        readFlipped(Samples.flipBit(compressed, faultOffset, random.nextInt(8)));
        break;
      case FAILING_SOURCE:
        assertThrows(
            InterruptedIOException.class,
            () -> read(createFailingSource(compressed, faultOffset), this::assertOriginalBytes));
        break;
      case FAILING_SINK:
        FailingSink sink = new FailingSink(faultOffset);
        assertThrows(InterruptedIOException.class, () -> write(sink));
        assertEquals(faultOffset, sink.bytes.size(), "bytes were written after the failure");
        break;
      default:
        codec
            .createOutputStream(new ByteArrayOutputStream(), CodecPool.getCompressor(codec))
            .write(uncompressed);
        InputStream in =
            codec.createInputStream(
                new ByteArrayInputStream(compressed), CodecPool.getDecompressor(codec));
        assertEquals(uncompressed[0] & 0xff, in.read());
    }
    if (random.nextInt(4) == 0) {
      Thread.interrupted();
    }
    return kind;
  }

  private byte[] write(FailingSink sink) throws IOException {
    SplittableRandom writeLengths = new SplittableRandom(writeSeed);
    Compressor compressor = random.nextBoolean() ? CodecPool.getCompressor(codec) : null;
    try (OutputStream out =
        compressor == null
            ? codec.createOutputStream(sink)
            : codec.createOutputStream(sink, compressor)) {
      for (int position = 0, segmentLength;
          position < uncompressed.length;
          position += segmentLength) {
        segmentLength = Math.min(pickLength(writeLengths), uncompressed.length - position);
        out.write(uncompressed, position, segmentLength);
      }
    } finally {
      CodecPool.returnCompressor(compressor);
    }
    assertFalse(sink.hasFailed, "a failed write went unreported");
    return sink.bytes.toByteArray();
  }

  private int read(InputStream source, OutputVerifier verifier) throws IOException {
    Decompressor decompressor = random.nextBoolean() ? CodecPool.getDecompressor(codec) : null;
    byte[] buffer = new byte[pickLength(random)];
    int position = 0;
    try (InputStream in =
        decompressor == null
            ? codec.createInputStream(source)
            : codec.createInputStream(source, decompressor)) {
      for (int count; (count = in.read(buffer)) >= 0; position += count) {
        verifier.verify(ByteBuffer.wrap(buffer, 0, count), position);
      }
    } finally {
      CodecPool.returnDecompressor(decompressor);
    }
    return position;
  }

  private void assertOriginalBytes(ByteBuffer bytes, int position) {
    assertEquals(ByteBuffer.wrap(uncompressed, position, bytes.remaining()), bytes, "wrong bytes");
  }

  /** Only lzop has checksums, so the other formats may return other bytes. */
  private void readFlipped(byte[] compressed) {
    readCorrupt(
        compressed,
        codec instanceof LzopCodec ? this::assertOriginalBytes : (bytes, position) -> {});
  }

  private void readCorrupt(byte[] compressed, OutputVerifier verifier) {
    try {
      read(new ByteArrayInputStream(compressed), verifier);
    } catch (IOException e) {
      assertTrue(e.getMessage().contains("at byte"), e.getMessage());
    }
  }

  private static int pickLength(SplittableRandom random) {
    return 1 + random.nextInt(64 << random.nextInt(14));
  }

  private static InputStream createFailingSource(byte[] compressed, int length) {
    return new FilterInputStream(new ByteArrayInputStream(compressed, 0, length)) {
      @Override
      public int read(byte[] target, int offset, int maxLength) throws IOException {
        if (available() == 0) {
          throw new InterruptedIOException();
        }
        return in.read(target, offset, maxLength);
      }
    };
  }

  /** Fails once, in the middle of a write, and accepts later writes. */
  private static final class FailingSink extends OutputStream {
    final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    boolean hasFailed;
    private final int failureOffset;

    FailingSink(int failureOffset) {
      this.failureOffset = failureOffset;
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] source, int offset, int length) throws IOException {
      int writtenLength = hasFailed ? length : Math.min(length, failureOffset - bytes.size());
      bytes.write(source, offset, writtenLength);
      if (writtenLength < length) {
        hasFailed = true;
        throw new InterruptedIOException();
      }
    }
  }
}
