//! Greedy encoding without an unpredictable branch for each sequence.
//!
//! Typical data goes through three passes over one chunk at a time: [`candidates`] looks up an
//! earlier occurrence of each position, [`parse`] selects and extends matches, and [`emit`] writes
//! them. Where matches are sparse, in random data or long repeats, the match finder in [`scalar`] is
//! faster, and it also encodes both ends of a block.
//!
//! The output depends on the input alone: not on the tier, on addresses or on earlier calls.

mod candidates;
mod emit;
mod encoder;
mod format;
mod hash_table;
mod lzo1x;
mod matches;
mod output;
mod parameters;
mod parse;
mod scalar;
mod snappy;
mod writer;

pub(crate) use encoder::encode;
pub(super) use format::EncodeFormat;
pub(super) use matches::extend_match;
pub(super) use output::{Output, OutputFull};
