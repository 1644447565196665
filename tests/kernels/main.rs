//! Seeded property tests of the LZO1X and Snappy kernels, on every tier and between guard pages.
//!
//! Only the tests in `levels` and `reference_libraries` need C libraries.

mod decoders;
mod encoders;
mod fast_path;
#[cfg(feature = "lzo1x-999")]
mod levels;
mod reference_libraries;
mod support;
#[path = "../support/tools.rs"]
mod tools;
