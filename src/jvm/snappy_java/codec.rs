//! The encoder and decoder of snappy-java's callers, whose interface has no level.

use std::sync::atomic::{AtomicU8, Ordering};

use crate::block::statistics::{self, Algorithm, Operation};
use crate::block::{BlockError, snappy};

static LEVEL: AtomicU8 = AtomicU8::new(1);

pub fn set_level(level: u8) {
    LEVEL.store(level, Ordering::Relaxed);
}

#[inline]
pub fn get_level() -> u8 {
    LEVEL.load(Ordering::Relaxed)
}

#[inline]
pub fn compress(input: &[u8], output: &mut [u8], level: u8) -> Result<usize, BlockError> {
    // Past the size bound, the output may hold other data of the caller's.
    let capacity = output.len().min(snappy::max_packed_len(input.len()));
    let len = snappy::compress_with_level(input, &mut output[..capacity], level)?;
    statistics::record_block(Algorithm::Snappy, Operation::Compression, input.len(), len);
    Ok(len)
}

#[inline]
pub fn decompress(input: &[u8], output: &mut [u8]) -> Result<usize, BlockError> {
    let len = snappy::decompress(input, output)?;
    statistics::record_block(
        Algorithm::Snappy,
        Operation::Decompression,
        len,
        input.len(),
    );
    Ok(len)
}
