/** The LZO codecs, the index and the indexers, under hadoop-lzo's names. */
package com.hadoop.compression.lzo;
