package org.apache.hadoop.io.compress;

import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.LoggerFactory;

/**
 * The codec's former name, which old SequenceFile headers hold and TFile uses by default.
 *
 * @deprecated use {@link com.hadoop.compression.lzo.LzoCodec}
 */
@Deprecated
public class LzoCodec extends com.hadoop.compression.lzo.LzoCodec {
  private static final AtomicBoolean WARNED = new AtomicBoolean();

  @Override
  public CompressionOutputStream createOutputStream(OutputStream out, Compressor compressor)
      throws IOException {
    if (!WARNED.getAndSet(true)) {
      LoggerFactory.getLogger(LzoCodec.class)
          .warn(
              "{} is deprecated; use com.hadoop.compression.lzo.LzoCodec",
              LzoCodec.class.getName());
    }
    return super.createOutputStream(out, compressor);
  }
}
