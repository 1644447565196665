/** Split policy, split boundaries and split readers. Not an API. */
package com.hadoop.compression.internal.split;
