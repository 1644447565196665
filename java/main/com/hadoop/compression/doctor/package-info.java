/** The checks behind {@link com.hadoop.compression.lzo.Doctor}. Not an API. */
package com.hadoop.compression.doctor;
