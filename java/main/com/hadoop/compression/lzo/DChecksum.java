package com.hadoop.compression.lzo;

import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.Checksum;

/** The checksums that an lzop block may have of its uncompressed bytes. */
public enum DChecksum {
  /** Adler-32. */
  F_ADLER32D(0x1, Adler32.class),
  /** CRC-32. */
  F_CRC32D(0x100, CRC32.class);

  private final int mask;
  private final Class<? extends Checksum> type;

  DChecksum(int mask, Class<? extends Checksum> type) {
    this.mask = mask;
    this.type = type;
  }

  /** The header flag that declares this checksum. */
  public int getHeaderMask() {
    return mask;
  }

  /** The class that computes it. */
  public Class<? extends Checksum> getChecksumClass() {
    return type;
  }
}
