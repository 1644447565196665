//! Detects chunks of few distinct bytes, such as bitmaps, boolean columns and sparse arrays.

use crate::simd::{WORD_VECTOR_BYTES, WordSimd};

/// The bytes of a chunk for each sample, which compares two vectors.
const SAMPLE_INTERVAL: usize = 256;

/// The minimum share of equal bytes in the samples. Text has 5 to 15%, and random booleans have 50%.
const MIN_EQUAL_PERCENT: usize = 44;

/// Estimates the probability that two bytes of `chunk` are equal, and tests it against a threshold.
#[inline(always)]
pub(super) fn has_low_entropy<S: WordSimd>(simd: S, chunk: &[u8]) -> bool {
    let (samples, _) = chunk.as_chunks::<SAMPLE_INTERVAL>();
    let mut equal_count = 0;
    for (index, sample) in samples.iter().enumerate() {
        // The distance varies, so that no record length dominates the estimate.
        let distance = WORD_VECTOR_BYTES + index * 37 % (SAMPLE_INTERVAL - 2 * WORD_VECTOR_BYTES);
        let [first, second] = [0, distance].map(|start| &sample[start..].as_chunks().0[0]);
        equal_count += simd.compute_equality_mask(first, second).count_ones() as usize;
    }
    100 * equal_count > MIN_EQUAL_PERCENT * WORD_VECTOR_BYTES * samples.len()
}
