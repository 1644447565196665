//! Single LZO1X and Snappy bitstreams, from slice to slice.

mod liblzo2;
pub mod lzo1x;
mod output;
pub mod snappy;
#[doc(hidden)]
pub mod statistics;
mod strategy;
mod strategy_error;
mod unknown_len;

pub use crate::kernel::BlockError;
pub use crate::simd::Tier;
pub use liblzo2::{SystemDecoder, SystemEncoder};
#[cfg(feature = "jvm")]
pub(crate) use output::copy_to_output;
pub use strategy::{Decoder, Encoder};
pub use strategy_error::StrategyError;
