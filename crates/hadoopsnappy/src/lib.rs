//! libhadoopsnappy.so: the four natives of the hadoop-snappy add-on.
//!
//! The add-on's last revision passes a string to `initIDs`; an argument that is never read is harmless.

mod natives;
