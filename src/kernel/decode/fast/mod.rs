//! The fast path: a vector parser fills a queue with copies, and a branch-free loop executes them.
//!
//! The input is decoded in **spans** of up to 4 KiB. While the [`parser`] turns one span into a
//! [`queue`] of [`entry`] values, a **window** of 64 bytes at a time, the [`executor`] copies the
//! entries of the previous span. The two alternate within one loop, because the parser is limited
//! by the vector units and the executor by its stores.
//!
//! This path reports no errors. It stops at the start of the span in which it finds one.

mod entry;
mod executor;
mod format;
mod long_copy;
mod lzo1x;
mod parser;
mod queue;
mod snappy;
mod spans;
mod split;
mod window;

pub(crate) use format::ParseFormat;
pub(super) use spans::{Resume, decode_spans, is_dense};
