//! libsnappyjava.so: the 19 natives of snappy-java.

mod bit_shuffle;
mod bit_shuffle_natives;
mod snappy_natives;
