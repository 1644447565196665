//! The types that select a bitstream format in the generic kernels.

/// The LZO1X bitstream.
pub(crate) struct Lzo1x;

/// The raw Snappy bitstream.
pub(crate) struct Snappy;
