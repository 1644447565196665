//! Finds and measures the match candidates for one position in each lane.

use std::hint::black_box;

use super::chain::Chain;
use super::parameters::{BACKWARD_LEN, DISTANCE_BIAS, FORWARD_LEN};
use super::window::Window;
use crate::pool::Scratch;
use crate::simd::{WORD_LANES, WordSimd, WordVector, Words};

/// One candidate for each lane.
#[repr(C, align(64))]
pub(super) struct CandidateRow {
    equality_masks: [u32; WORD_LANES],
    /// The window index of the candidate.
    pub(super) indexes: Words,
    /// From the searched position to the hashed bytes.
    hash_offsets: Words,
    /// The equal bytes before the searched position; 0 for an invalid candidate.
    pub(super) backward_lens: Words,
    /// The equal bytes from the searched position on; 0 for an invalid candidate.
    pub(super) forward_lens: Words,
}

// SAFETY: `CandidateRow` holds only arrays of integers.
unsafe impl Scratch for CandidateRow {}

/// What each lane searches for.
pub(super) struct Query<S: WordSimd> {
    pub(super) indexes: WordVector<S>,
    /// The length that a match must exceed to improve on those that are known.
    pub(super) known_lens: WordVector<S>,
    pub(super) max_lens: WordVector<S>,
    /// The greatest valid distance, plus `DISTANCE_BIAS`.
    pub(super) biased_max_distances: WordVector<S>,
}

/// Fills `rows`, of which there are at most as many as the sum of the depths of `chains`.
#[inline(always)]
pub(super) fn find_candidates<S: WordSimd>(
    simd: S,
    window: &Window,
    chains: &[Chain],
    query: &Query<S>,
    rows: &mut [CandidateRow],
) {
    traverse_chains(simd, chains, query, rows);
    let targets = window.get_contexts(query.indexes);
    for row in &mut *rows {
        let indexes = WordVector::new(simd, row.indexes) - row.hash_offsets;
        row.indexes = indexes.to_words();
        window.compare_contexts(simd, indexes, &targets, &mut row.equality_masks);
    }
    for rows in rows.chunks_mut(u64::BITS as usize / WORD_LANES) {
        measure_candidates(simd, window, query, rows);
    }
}

/// An improvement includes the byte after the known length, so the hashed bytes end with that byte.
/// Only a 3-byte hash stays at the searched position, to find the short matches that cost least.
#[inline(always)]
fn traverse_chains<S: WordSimd>(
    simd: S,
    chains: &[Chain],
    query: &Query<S>,
    rows: &mut [CandidateRow],
) {
    let hashed_ends = (query.known_lens + 1).min(query.max_lens);
    let mut rows = rows.iter_mut();
    for chain in chains {
        let is_shifted = WordVector::new(simd, if chain.hashed_len > 3 { usize::MAX } else { 0 });
        let hash_offsets = (hashed_ends - chain.hashed_len).max(0) & is_shifted;
        let mut indexes = &(query.indexes + hash_offsets).to_words();
        for row in rows.by_ref().take(chain.depth) {
            chain.follow_links(indexes, &mut row.indexes);
            row.hash_offsets = hash_offsets.to_words();
            indexes = &row.indexes;
        }
    }
}

/// Turns the equality masks of up to four rows into lengths.
#[inline(always)]
fn measure_candidates<S: WordSimd>(
    simd: S,
    window: &Window,
    query: &Query<S>,
    rows: &mut [CandidateRow],
) {
    let mut long_match_bits = 0;
    for (row_index, row) in rows.iter_mut().enumerate() {
        let biased_distances = query.indexes + DISTANCE_BIAS - row.indexes;
        let is_valid = (query.biased_max_distances + 1).compare_gt(biased_distances);
        let [backward_lens, forward_lens] =
            WordVector::count_ones_around::<{ BACKWARD_LEN as i32 }>(simd, &row.equality_masks);
        let forward_lens = forward_lens.min(query.max_lens) & is_valid;
        row.backward_lens = (backward_lens & is_valid).to_words();
        row.forward_lens = forward_lens.to_words();
        let is_long = forward_lens.compare_eq(FORWARD_LEN);
        long_match_bits |= u64::from(is_long.to_bitmask()) << (row_index * WORD_LANES);
    }
    let lanes = [query.indexes.to_words(), query.max_lens.to_words()];
    let [indexes, max_lens] = black_box(&lanes);
    while long_match_bits != 0 {
        let bit = long_match_bits.trailing_zeros() as usize;
        long_match_bits &= long_match_bits - 1;
        let (row, lane) = (&mut rows[bit / WORD_LANES], bit % WORD_LANES);
        let len = window.extend_match(simd, [row.indexes[lane], indexes[lane]], max_lens[lane]);
        row.forward_lens[lane] = len as i16;
    }
}
