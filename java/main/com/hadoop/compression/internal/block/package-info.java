/** Hadoop's compressor and decompressor interfaces over raw blocks. Not an API. */
package com.hadoop.compression.internal.block;
