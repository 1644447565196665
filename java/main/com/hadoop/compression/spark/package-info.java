/** The Spark plugin. No other package needs Spark. */
package com.hadoop.compression.spark;
