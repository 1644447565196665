/** Reading, checking and writing {@code .index} files. Not an API. */
package com.hadoop.compression.internal.index;
