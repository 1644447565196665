/** LZO text input, and the formats of the indexing job, for the newer MapReduce API. */
package com.hadoop.mapreduce;
