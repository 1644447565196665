//! A scalar match finder with a growing stride, for data that has few matches.

use std::hint::cold_path;

use super::format::EncodeFormat;
use super::hash_table::{HashTable, KEY_LEN};
use super::matches::{Match, extend_match};
use super::output::OutputFull;
use super::parameters::{MIN_MATCH_LEN, SPARSE_SEQUENCE_LEN, has_input_for_chunk};
use super::writer::Writer;
use crate::simd::{MAX_VECTOR_BYTES, Simd};

/// The stride is this fraction of the bytes since the last match. It is reset after
/// `STRIDE_RESET_LEN` bytes, to detect a change in the data.
const BYTES_PER_STRIDE: usize = 16;
const STRIDE_RESET_LEN: usize = 64 * 1024;

/// The number of matches from which the density is estimated.
const SAMPLE_MATCH_COUNT: usize = 8;

/// A growing stride can miss every match in text. So after this many bytes without a match,
/// `is_likely_compressible` checks the input, and if it is not, again after `CHECK_INTERVAL`.
const FIRST_CHECK_LEN: usize = 48;
const CHECK_INTERVAL: usize = 8 * 1024;

pub(super) struct ScalarMatchFinder {
    /// No compressibility check happens before this position.
    next_check_position: usize,
}

impl ScalarMatchFinder {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self {
            next_check_position: 0,
        }
    }

    /// Records that the chunk that ended at `position` had few matches, which postpones the next
    /// check.
    #[inline(always)]
    pub(super) fn record_sparse_chunk(&mut self, position: usize) {
        self.next_check_position = position + STRIDE_RESET_LEN;
    }

    /// Encodes from `position` until matches are likely dense and a chunk can follow, and returns
    /// that position. Returns `None` at the end of the input.
    #[inline(always)]
    pub(super) fn encode_until_dense<F: EncodeFormat, S: Simd>(
        &mut self,
        simd: S,
        input: &[u8],
        mut position: usize,
        table: &mut HashTable,
        writer: &mut Writer<F>,
    ) -> Result<Option<usize>, OutputFull> {
        let input_end = input.len().saturating_sub(KEY_LEN - 1);
        let (mut sample_start, mut sample_count) = (position, 0);
        let mut unmatched_len = BYTES_PER_STRIDE;
        while position < input_end {
            let search_end = self
                .next_check_position
                .max(position + FIRST_CHECK_LEN)
                .min(input_end);
            let Some(distance) = find_match::<F>(
                &input[..search_end + KEY_LEN - 1],
                &mut position,
                &mut unmatched_len,
                table.reborrow(),
            ) else {
                if !is_likely_compressible(simd, input, search_end) {
                    self.next_check_position = position + CHECK_INTERVAL;
                } else if has_input_for_chunk(input, position) {
                    return Ok(Some(position));
                } else {
                    unmatched_len = BYTES_PER_STRIDE;
                }
                continue;
            };
            let (mut start, end) = (
                position,
                extend_match(simd, input, position + MIN_MATCH_LEN, distance),
            );
            let min_start = writer.get_covered_len().max(distance);
            while start > min_start && input[start - 1] == input[start - 1 - distance] {
                start -= 1;
            }
            writer.push_match(Match {
                start,
                end,
                distance,
            })?;
            (position, unmatched_len) = (end, BYTES_PER_STRIDE);
            sample_count += 1;
            if sample_count == SAMPLE_MATCH_COUNT {
                if position - sample_start < SAMPLE_MATCH_COUNT * SPARSE_SEQUENCE_LEN
                    && has_input_for_chunk(input, position)
                {
                    return Ok(Some(position));
                }
                table.grow_for(input.len());
                (sample_start, sample_count) = (position, 0);
            }
        }
        Ok(None)
    }
}

/// Advances `position` to the next match and returns its distance, or else past the last string.
#[inline(always)]
fn find_match<F: EncodeFormat>(
    input: &[u8],
    position: &mut usize,
    unmatched_len: &mut usize,
    mut table: HashTable,
) -> Option<usize> {
    let end = input.len().saturating_sub(KEY_LEN - 1);
    while *position < end {
        let (head, tail) = (read_word(input, *position), read_word(input, *position + 1));
        let key = table.hasher().compute_key(head, tail);
        let distance = table.replace_entry(key, key.to_entry(*position as u32)) as usize;
        if distance <= F::MAX_DISTANCE
            && (1..=*position).contains(&distance)
            && read_word(input, *position - distance) == head
        {
            return Some(distance);
        }
        let stride = *unmatched_len / BYTES_PER_STRIDE;
        *position += stride;
        *unmatched_len += stride;
        if *unmatched_len > STRIDE_RESET_LEN {
            cold_path();
            *unmatched_len = BYTES_PER_STRIDE;
        }
    }
    None
}

/// Whether the bytes from `position` equal those a few bytes later far more often than random ones
/// do.
#[inline(always)]
fn is_likely_compressible<S: Simd>(simd: S, input: &[u8], position: usize) -> bool {
    const LAGS: [usize; 4] = [3, 4, 5, 8];
    /// The mean count is 1 for random bytes, and about 17 for prose.
    const MIN_EQUAL_COUNT: u32 = 7;
    let mut equal_count = 0;
    for lag in LAGS {
        let get_window = |position: usize| input.get(position..)?.first_chunk::<MAX_VECTOR_BYTES>();
        let (Some(current), Some(shifted)) = (get_window(position), get_window(position + lag))
        else {
            return false;
        };
        equal_count += simd.compute_mismatch_mask(current, shifted).count_zeros();
    }
    equal_count >= MIN_EQUAL_COUNT
}

#[inline(always)]
fn read_word(bytes: &[u8], position: usize) -> [u8; 4] {
    bytes[position..position + 4]
        .try_into()
        .expect("the slice has four bytes")
}
