/** Helpers that programs written for hadoop-lzo call. */
package com.hadoop.compression.lzo.util;
