/** Finds and loads the native library. Not an API. */
package com.hadoop.compression.internal.loader;
