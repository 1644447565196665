package com.hadoop.compression.internal.stream;

/** Exposes the package-private {@link TransferBuffer} to the class loader tests. */
public final class TransferBufferProbe {
  private TransferBufferProbe() {}

  public static boolean canAcquire() {
    return TransferBuffer.acquire() != null;
  }
}
