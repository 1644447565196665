package com.hadoop.compression.testing;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.junit.jupiter.api.function.Executable;

/** Whole streams through a codec. */
public final class Streams {
  private Streams() {}

  /** A closed stream, written {@code writeLength} bytes at a time. */
  public static byte[] compress(CompressionCodec codec, byte[] uncompressed, int writeLength)
      throws IOException {
    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    try (OutputStream out = codec.createOutputStream(compressed)) {
      write(out, uncompressed, writeLength);
    }
    return compressed.toByteArray();
  }

  /** Like a failed HDFS stream, it throws the same exception instance from write and close. */
  public static OutputStream createFailingStream(IOException failure) {
    return new OutputStream() {
      @Override
      public void write(int value) throws IOException {
        throw failure;
      }

      @Override
      public void close() throws IOException {
        throw failure;
      }
    };
  }

  public static void write(OutputStream out, byte[] uncompressed, int writeLength)
      throws IOException {
    for (long offset = 0; offset < uncompressed.length; offset += writeLength) {
      out.write(
          uncompressed, (int) offset, (int) Math.min(writeLength, uncompressed.length - offset));
    }
  }

  public static byte[] decompress(CompressionCodec codec, byte[] compressed) throws IOException {
    return readAll(codec.createInputStream(new ByteArrayInputStream(compressed)));
  }

  /** Reads to the end, and closes. */
  public static byte[] readAll(InputStream in) throws IOException {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    IOUtils.copyBytes(in, output, 1 << 16, true);
    return output.toByteArray();
  }

  /** Asserts an IOException that mentions each of {@code expectedTexts}. */
  public static void assertFails(Executable action, String... expectedTexts) {
    String message = assertThrows(IOException.class, action).getMessage();
    for (String expectedText : expectedTexts) {
      assertTrue(
          message.contains(expectedText), () -> "expected \"" + expectedText + "\" in: " + message);
    }
  }

  /**
   * Asserts that reading returns a prefix of {@code uncompressed} and then fails. Returns the
   * length of that prefix.
   */
  public static int assertFailsAfterValidPrefix(
      CompressionCodec codec, byte[] compressed, byte[] uncompressed, String... expectedTexts) {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    assertFails(
        () ->
            IOUtils.copyBytes(
                codec.createInputStream(new ByteArrayInputStream(compressed)),
                output,
                1 << 20,
                true),
        expectedTexts);
    assertArrayEquals(Arrays.copyOf(uncompressed, output.size()), output.toByteArray());
    return output.size();
  }
}
