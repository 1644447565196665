package com.hadoop.compression.testing;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Parses written files independently: it shares no code with the product. */
public final class Frames {
  public static final int LZOP_HEADER_LENGTH = 38;

  private Frames() {}

  /** One block, or the zero length that ends a member or denotes an empty stream. */
  public static final class Frame {
    public int offset;
    public int uncompressedLength;
    public int compressedLength;
    public int end;
  }

  /**
   * Supports one lzop member without a name and with one checksum per block, or groups of one
   * chunk.
   */
  public static List<Frame> parse(Format format, byte[] compressed) {
    ByteBuffer file = ByteBuffer.wrap(compressed);
    List<Frame> frames = new ArrayList<>();
    for (int offset = format == Format.LZOP ? LZOP_HEADER_LENGTH : 0;
        offset < compressed.length; ) {
      Frame frame = new Frame();
      frame.offset = offset;
      frame.uncompressedLength = file.getInt(offset);
      frame.compressedLength = frame.uncompressedLength == 0 ? 0 : file.getInt(offset + 4);
      offset +=
          frame.uncompressedLength == 0
              ? 4
              : (format == Format.LZOP ? 12 : 8) + frame.compressedLength;
      frame.end = offset;
      frames.add(frame);
    }
    return frames;
  }
}
