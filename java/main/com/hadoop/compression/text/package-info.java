/** What the text input formats of both APIs share. Not an API: it may change in any release. */
package com.hadoop.compression.text;
