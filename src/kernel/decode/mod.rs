//! Bounds-checked decoding without an unpredictable branch for each sequence.
//!
//! The [`fast`] path parses the input with vectors into a queue of copies, and then executes them.
//! The slow path, [`DecodeFormat`](format::DecodeFormat), decodes one sequence at a time. It takes
//! short blocks and sparse sequences, and continues wherever the fast path stops, so it alone
//! reports errors.

mod copy;
mod cursor;
mod decoder;
mod fast;
mod format;
mod lzo1x;
mod reader;
pub(crate) mod snappy;

pub(crate) use decoder::decode;
