/** Types that all packages use. Neither this package nor its subpackages are an API. */
package com.hadoop.compression.internal;
