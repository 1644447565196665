//! The natives of our own jar. Each Java natives class documents its methods.

mod convert;
mod index;
mod lines;
mod loader;
mod raw_block;
mod reader;
mod reader_state;
mod source;
mod spark;
mod split;
mod transfer_buffers;
mod writer;
