//! The LZO1X and Snappy encoders and decoders.
//!
//! Both formats are a series of **sequences**: a match, together with the literals that follow it.
//! They share everything but the encoding of a sequence's header.

mod copy;
pub(crate) mod decode;
pub(crate) mod encode;
mod error;
mod formats;
pub(crate) mod high_ratio;

use copy::copy_fixed;
pub use error::BlockError;
pub(crate) use formats::{Lzo1x, Snappy};
