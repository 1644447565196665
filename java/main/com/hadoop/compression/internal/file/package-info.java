/** File names, seekable sources and block positions. Not an API. */
package com.hadoop.compression.internal.file;
