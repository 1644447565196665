package com.hadoop.compression.lzo;

import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.Checksum;

/** The checksums that an lzop block may have of its compressed bytes. */
public enum CChecksum {
  /** Adler-32. */
  F_ADLER32C(0x2, Adler32.class),
  /** CRC-32. */
  F_CRC32C(0x200, CRC32.class);

  private final int mask;
  private final Class<? extends Checksum> type;

  CChecksum(int mask, Class<? extends Checksum> type) {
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
