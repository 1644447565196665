//! libgplcompression.so: exported names and argument conversion, nothing else.

mod c_api;
mod hadoop_lzo_abi;
mod jar;
