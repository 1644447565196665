//! Counts the bytes that this copy of the library compresses and decompresses. Not a stable interface.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

/// A family of bitstreams.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Algorithm {
    Lzo,
    Snappy,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Operation {
    Compression,
    Decompression,
}

/// Off by default, so that threads share no written cache line unless the counts are read.
static IS_ENABLED: AtomicBool = AtomicBool::new(false);
static BYTE_COUNTS: [[[AtomicU64; 2]; 2]; 2] =
    [const { [const { [const { AtomicU64::new(0) }; 2] }; 2] }; 2];

/// Starts or stops counting.
pub fn set_enabled(is_enabled: bool) {
    IS_ENABLED.store(is_enabled, Ordering::Relaxed);
}

/// Returns the counter at `index`. The order is LZO, then Snappy; within each, compression, then
/// decompression; within each, uncompressed bytes, then compressed bytes.
pub fn get_byte_count(index: usize) -> Option<u64> {
    let counter = BYTE_COUNTS.as_flattened().as_flattened().get(index)?;
    Some(counter.load(Ordering::Relaxed))
}

#[inline]
pub(crate) fn record_block(
    algorithm: Algorithm,
    operation: Operation,
    uncompressed_len: usize,
    compressed_len: usize,
) {
    if IS_ENABLED.load(Ordering::Relaxed) {
        let [uncompressed, compressed] = &BYTE_COUNTS[algorithm as usize][operation as usize];
        uncompressed.fetch_add(uncompressed_len as u64, Ordering::Relaxed);
        compressed.fetch_add(compressed_len as u64, Ordering::Relaxed);
    }
}
