package com.hadoop.compression.lzo;

/** The job counters in which the LZO text input formats record what salvage has skipped. */
public enum SalvageCounter {
  /** The number of skipped ranges. The partial lines on both sides of each are dropped too. */
  GAPS,
  /** The total compressed length of those ranges. */
  SKIPPED_BYTES
}
