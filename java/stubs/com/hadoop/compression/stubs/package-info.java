/**
 * Stubs of hadoop-lzo and the hadoop-snappy add-on, whose jars are in no repository. They have the
 * names, fields and natives of the real classes, and stage blocks in the same way.
 */
package com.hadoop.compression.stubs;
