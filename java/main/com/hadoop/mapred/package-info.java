/** LZO text input for the older MapReduce API, which Hive uses. */
package com.hadoop.mapred;
