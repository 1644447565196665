/** Opt-in codecs for Hadoop's {@code .snappy} format that need no libhadoop and no snappy-java. */
package com.hadoop.compression.snappy;
