//! The first pass: for each pair of positions in a chunk, look up an earlier occurrence of one of
//! its two strings.
//!
//! No pair depends on another, so the store throughput to the hash table limits this pass.
//! Inserting one string of each pair halves the stores. The string with the lower key is selected,
//! so two occurrences of some text mostly select the same strings even at an odd distance.
//!
//! Where a pair has a distance, its second position is a **candidate**: either string covers that
//! byte and three more.
//!
//! The loops over whole batches are written for the compiler to vectorise.

use std::num::NonZero;
use std::ops::Range;

use super::hash_table::{HashTable, Key};
use super::parameters::{CHUNK_LEN, CHUNK_MARGIN, MAX_BACKWARD_EXTENSION};
use crate::simd::{ByteVector, MAX_VECTOR_BYTES, Simd, prefetch};

/// Positions are processed in whole groups, one for each word of `Candidates::candidate_bits`.
pub(super) const GROUP_LEN: usize = u64::BITS as usize;

/// The positions that each loop processes before the next loop runs, so that they stay in cache.
const BATCH_LEN: usize = 1024;

/// The minimum number of positions that one unaligned load of `candidate_bits` covers.
pub(super) const CANDIDATE_WINDOW_LEN: usize = 56;

/// The strings selected from every other pair. Those start at every fourth byte, so that one load
/// fills a vector with their words.
struct SelectedStrings {
    keys: [Key; BATCH_LEN / 4],
    entries: [u32; BATCH_LEN / 4],
}

#[repr(C, align(64))]
pub(super) struct Candidates {
    selected: [SelectedStrings; 2],
    differences: [u32; BATCH_LEN / 2],
    is_candidate: [[u8; 2]; BATCH_LEN / 2],
    distances: [u16; CHUNK_LEN / 2],
    /// A bit for each position that is a candidate, followed by a word of zeros.
    candidate_bits: [[u8; 8]; CHUNK_LEN / GROUP_LEN + 1],
}

/// A chunk and its candidates, with positions relative to its start.
///
/// `CHUNK_MARGIN` bytes of input follow it, and `MAX_BACKWARD_EXTENSION` bytes precede the earlier
/// occurrence of each candidate.
#[derive(Clone, Copy)]
pub(super) struct Chunk<'a> {
    start: *const u8,
    len: usize,
    candidates: &'a Candidates,
}

impl Candidates {
    /// Finds the candidates in `range`, whose length is a multiple of `GROUP_LEN`.
    #[inline(always)]
    pub(super) fn find_candidates<'a, S: Simd>(
        &'a mut self,
        simd: S,
        input: &'a [u8],
        range: Range<usize>,
        table: &mut HashTable,
        max_distance: usize,
    ) -> Chunk<'a> {
        assert!(range.len().is_multiple_of(GROUP_LEN));
        assert!(range.start >= MAX_BACKWARD_EXTENSION && range.end + CHUNK_MARGIN <= input.len());
        let (start, len) = (range.start, range.len());
        simd.run_with_features(
            #[inline(always)]
            || {
                for offset in (0..len).step_by(BATCH_LEN) {
                    let (position, len) = (start + offset, BATCH_LEN.min(len - offset));
                    self.selected[0].select_strings(&input[position..], position, len, table);
                    self.selected[1].select_strings(
                        &input[position + 2..],
                        position + 2,
                        len,
                        table,
                    );
                    self.look_up_strings(
                        len,
                        table.reborrow(),
                        &input[position + len + MAX_VECTOR_BYTES..],
                    );
                    let distance_limit = (position - MAX_BACKWARD_EXTENSION).min(max_distance);
                    self.filter_candidates(
                        simd,
                        offset..offset + len,
                        distance_limit as u32,
                        max_distance as u32,
                    );
                }
            },
        );
        self.candidate_bits[len / GROUP_LEN] = [0; 8];
        Chunk {
            start: input.as_ptr().wrapping_add(start),
            len,
            candidates: self,
        }
    }

    /// Also prefetches `next_input`, the input of the next batch.
    #[inline(always)]
    fn look_up_strings(&mut self, len: usize, mut table: HashTable, next_input: &[u8]) {
        const UNROLL_FACTOR: usize = 16;
        let batch = self
            .differences
            .as_chunks_mut::<UNROLL_FACTOR>()
            .0
            .iter_mut();
        for (iteration, differences) in batch.take(len / 2 / UNROLL_FACTOR).enumerate() {
            prefetch(
                next_input
                    .as_ptr()
                    .wrapping_add(iteration * 2 * UNROLL_FACTOR),
            );
            for (pair, difference) in differences.iter_mut().enumerate() {
                let (selected, index) = (
                    &self.selected[pair % 2],
                    iteration * (UNROLL_FACTOR / 2) + pair / 2,
                );
                *difference = table.replace_entry(selected.keys[index], selected.entries[index]);
            }
        }
    }

    /// Keeps the lookup results that are valid distances. The first may be up to `distance_limit`.
    #[inline(always)]
    fn filter_candidates<S: Simd>(
        &mut self,
        simd: S,
        batch: Range<usize>,
        mut distance_limit: u32,
        max_distance: u32,
    ) {
        let distances = &mut self.distances[batch.start / 2..batch.end / 2];
        let results = self.differences.iter().zip(&mut self.is_candidate);
        for (distance, (&difference, is_candidate)) in distances.iter_mut().zip(results) {
            *distance = difference as u16;
            *is_candidate =
                (u16::from(difference.wrapping_sub(1) < distance_limit.min(max_distance)) * 0xff00)
                    .to_le_bytes();
            distance_limit = distance_limit.wrapping_add(2);
        }
        let candidate_bits =
            &mut self.candidate_bits[batch.start / GROUP_LEN..batch.end / GROUP_LEN];
        for (candidate_bits, is_candidate) in candidate_bits
            .iter_mut()
            .zip(self.is_candidate.as_flattened().as_chunks::<64>().0)
        {
            let mut bits = 0;
            for offset in (0..64).step_by(S::LANES) {
                bits |= ByteVector::load(simd, &is_candidate[offset..]).to_bitmask() << offset;
            }
            *candidate_bits = bits.to_le_bytes();
        }
    }
}

impl SelectedStrings {
    /// Selects from the first pair of every four of `len` bytes, which are at `start` in the block.
    #[inline(always)]
    fn select_strings(&mut self, input: &[u8], start: usize, len: usize, table: &HashTable) {
        let word_count = len.min(BATCH_LEN) / 4;
        let get_words = |offset: usize| &input[offset..].as_chunks().0[..word_count];
        let (words0, words1, words2) = (get_words(0), get_words(1), get_words(2));
        let (keys, entries, hasher) = (
            &mut self.keys[..word_count],
            &mut self.entries[..word_count],
            table.hasher(),
        );
        let mut position = start as u32;
        for index in 0..word_count {
            let even = hasher.compute_key(words0[index], words1[index]);
            let odd = hasher.compute_key(words1[index], words2[index]);
            keys[index] = even.min(odd);
            entries[index] = even
                .min(odd)
                .to_entry(position.wrapping_add(u32::from(odd < even)));
            position = position.wrapping_add(4);
        }
    }
}

impl Chunk<'_> {
    #[inline(always)]
    pub(super) fn len(self) -> usize {
        self.len
    }

    /// Returns the first candidate at or after `start`, and its distance. It may miss those more
    /// than `CANDIDATE_WINDOW_LEN` positions away.
    ///
    /// # Safety
    /// `start` must be within the chunk.
    #[inline(always)]
    pub(super) unsafe fn find_next_candidate(self, start: usize) -> Option<(usize, usize)> {
        let Candidates {
            candidate_bits,
            distances,
            ..
        } = self.candidates;
        // SAFETY: `start < self.len`, and 8 zero bytes follow the `self.len / 8` bytes of
        // `candidate_bits`, so 8 bytes are readable at `start / 8`.
        let word = unsafe { candidate_bits.as_ptr().byte_add(start / 8).read() };
        let bits = NonZero::new(u64::from_le_bytes(word) >> (start % 8))?;
        let candidate = start + bits.trailing_zeros() as usize;
        // SAFETY: `candidate` is odd and under `self.len`, and `distances` has 2 bytes for each
        // pair, so `candidate - 1` is the byte offset of an element.
        let distance = unsafe { distances.as_ptr().byte_add(candidate - 1).read() };
        Some((candidate, distance.into()))
    }

    /// A bit for each of `MAX_VECTOR_BYTES` bytes from `position` that differs from the one `distance` before it.
    ///
    /// # Safety
    /// `distance` must be that of a candidate, and `position` must be between
    /// `MAX_BACKWARD_EXTENSION` before that candidate and the end of the chunk.
    #[inline(always)]
    pub(super) unsafe fn compare_bytes<S: Simd>(
        self,
        simd: S,
        position: isize,
        distance: usize,
    ) -> u64 {
        const { assert!(CHUNK_MARGIN >= MAX_VECTOR_BYTES) };
        // SAFETY: `current - distance` is within the input by the `Chunk` invariant, and the 64
        // bytes at `current` end within the `CHUNK_MARGIN` bytes after the chunk.
        unsafe {
            let current = self.start.offset(position);
            simd.compute_mismatch_mask(&*current.cast(), &*current.sub(distance).cast())
        }
    }
}
