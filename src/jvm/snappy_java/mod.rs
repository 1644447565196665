//! The natives of snappy-java's class `SnappyNative`. libsnappyjava exports them, and
//! libgplcompression binds them in a running JVM.
//!
//! None of them is told the capacity of its output, so each is bounded by the size of the array or
//! the capacity of the buffer. Only those that take bare addresses have to trust the caller.
#![allow(missing_docs, reason = "snappy-java documents these methods")]

pub mod addresses;
mod array_types;
mod binding;
mod codec;
mod error;
mod memory;
pub mod natives;

pub use array_types::release_array_classes;
pub use binding::bind_natives;
pub use memory::{Input, Memory, Output};
