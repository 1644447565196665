/** Sequential reading and writing of containers. Not an API. */
package com.hadoop.compression.internal.stream;
