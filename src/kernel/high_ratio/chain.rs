//! Hash chains, which link each position to the previous one with the same hash.
//!
//! A link is only a hint: it may be stale or a collision, and the search compares the bytes.

use std::array::from_fn;
use std::hint::black_box;
use std::mem;
use std::ops::Range;

use super::arena::Arena;
use super::level::ChainParameters;
use super::parameters::{CHUNK_LEN, LOOKAHEAD_LEN, MAX_WINDOW_LEN};
use super::window::Window;
use crate::simd::{WORD_LANES, WORD_VECTOR_BYTES, WordSimd, WordVector, Words};

/// The positions that are hashed together: the even ones in one vector and the odd ones in another.
const GROUP_LEN: usize = WORD_VECTOR_BYTES;

const HASH_MULTIPLIER: usize = 0x9e3b;

/// From this `hashed_len` on, a hash includes the length of the run of one byte that precedes it.
const MIN_RUN_HASHED_LEN: usize = 12;

#[derive(Default)]
pub(super) struct Chain<'a> {
    pub(super) hashed_len: usize,
    /// The candidates for each position of the current chunk.
    pub(super) depth: usize,
    /// The latest window index for each hash. The length is a power of two.
    heads: &'a mut [u16],
    /// The previous window index for each one. The length is a power of two.
    links: &'a mut [u16],
}

impl<'a> Chain<'a> {
    pub(super) fn get_memory_size(parameters: &ChainParameters, input_len: usize) -> usize {
        get_table_lens(parameters, input_len)
            .map(Arena::get_size::<u16>)
            .iter()
            .sum()
    }

    pub(super) fn new(
        arena: &mut Arena<'a>,
        parameters: &ChainParameters,
        input_len: usize,
    ) -> Self {
        let [heads, links] = get_table_lens(parameters, input_len).map(|len| arena.allocate(len));
        Self {
            hashed_len: parameters.hashed_len,
            depth: 0,
            heads,
            links,
        }
    }

    /// Sets each lane of `previous` to the link of the same lane of `indexes`.
    #[inline(always)]
    pub(super) fn follow_links(&self, indexes: &Words, previous: &mut Words) {
        let mask = self
            .links
            .len()
            .checked_sub(1)
            .expect("a chain in use has links");
        // In memory, scalar loads replace lane extraction.
        let indexes = black_box(indexes);
        for lane in 0..WORD_LANES {
            let index = usize::from(indexes[lane] as u16) & mask;
            // SAFETY: `index` is at most `mask`, which is less than `links.len()`.
            previous[lane] = *unsafe { self.links.get_unchecked(index) } as i16;
        }
    }

    /// Inserts every position of `chunk`, which `window` has loaded.
    pub(super) fn link_chunk<S: WordSimd>(
        &mut self,
        simd: S,
        window: &Window,
        chunk: &Range<usize>,
    ) {
        let start = chunk.start % MAX_WINDOW_LEN;
        let indexes = start..start + chunk.len();
        simd.run_with_features(
            #[inline(always)]
            // The constants unroll the hash for the most common lengths.
            || match self.hashed_len {
                3 => self.link_indexes(simd, window, indexes, 3),
                4 => self.link_indexes(simd, window, indexes, 4),
                5 => self.link_indexes(simd, window, indexes, 5),
                6 => self.link_indexes(simd, window, indexes, 6),
                12 => self.link_indexes(simd, window, indexes, 12),
                16 => self.link_indexes(simd, window, indexes, 16),
                hashed_len => self.link_indexes(simd, window, indexes, hashed_len),
            },
        );
    }

    #[inline(always)]
    fn link_indexes<S: WordSimd>(
        &mut self,
        simd: S,
        window: &Window,
        indexes: Range<usize>,
        hashed_len: usize,
    ) {
        let (heads, links) = (&mut *self.heads, &mut *self.links);
        let hash_mask = heads
            .len()
            .checked_sub(1)
            .expect("a chain in use has heads");
        let (link_mask, mut run_len) = (links.len() - 1, 0);
        for start in indexes.step_by(GROUP_LEN) {
            let [even, odd] = hash_group(
                simd,
                window.get_from_previous(start),
                hashed_len,
                &mut run_len,
            );
            let mut hashes = [(even & hash_mask).to_words(), (odd & hash_mask).to_words()];
            // In memory, scalar loads replace lane extraction.
            black_box(&mut hashes);
            let (quads, _) = links[start & link_mask..][..GROUP_LEN].as_chunks_mut::<4>();
            for (quad_index, quad) in quads.iter_mut().enumerate() {
                // One store for four links is twice as fast as alternating stores to two tables.
                let mut packed = 0;
                for slot in 0..4 {
                    let offset = 4 * quad_index + slot;
                    let hash = usize::from(hashes[offset % 2][offset / 2] as u16);
                    // SAFETY: `hash` is at most `hash_mask`, which is less than `heads.len()`.
                    let head = unsafe { heads.get_unchecked_mut(hash) };
                    let shift = 16
                        * if cfg!(target_endian = "big") {
                            3 - slot
                        } else {
                            slot
                        };
                    packed |= u64::from(mem::replace(head, (start + offset) as u16)) << shift;
                }
                // SAFETY: both types are 8 bytes for which every bit pattern is valid.
                *quad = unsafe { mem::transmute::<u64, [u16; 4]>(packed) };
            }
        }
    }
}

/// Returns the lengths of `heads` and `links`.
fn get_table_lens(parameters: &ChainParameters, input_len: usize) -> [usize; 2] {
    let window_len = Window::get_len(input_len);
    // With a depth of 1, only the links of the current chunk are read.
    let is_shallow = parameters.get_max_depth() == 1;
    let link_count = if is_shallow {
        CHUNK_LEN
    } else {
        MAX_WINDOW_LEN
    };
    [
        (4 * window_len).min(1 << parameters.hash_bits),
        window_len.min(link_count),
    ]
}

/// Hashes the even and the odd positions of the group that starts at `bytes[1]`.
///
/// Inside a run of one byte the hash is salted, so that the start of a run links only to starts of
/// runs. A long hash is salted with `run_len`, the number of preceding positions inside the run.
#[inline(always)]
fn hash_group<S: WordSimd>(
    simd: S,
    bytes: &[u8; 1 + GROUP_LEN + LOOKAHEAD_LEN],
    hashed_len: usize,
    run_len: &mut i16,
) -> [WordVector<S>; 2] {
    let mut hashes = [WordVector::new(simd, 0); 2];
    let mut is_in_run = [WordVector::new(simd, usize::MAX); 2];
    for word_index in 0..hashed_len.div_ceil(2) {
        for parity in 0..2 {
            let offset = (2 * word_index).min(hashed_len - 2) % GROUP_LEN + parity;
            let words = WordVector::load_bytes(simd, &bytes[offset + 1..]);
            let previous_words = WordVector::load_bytes(simd, &bytes[offset..]);
            is_in_run[parity] = is_in_run[parity] & words.compare_eq(previous_words);
            let sum = hashes[parity] + words;
            hashes[parity] = sum * HASH_MULTIPLIER + sum.mul_high(HASH_MULTIPLIER);
        }
    }
    let salts = match hashed_len {
        MIN_RUN_HASHED_LEN.. => count_run_positions(simd, is_in_run, run_len),
        _ => is_in_run,
    };
    [hashes[0] + salts[0], hashes[1] + salts[1]]
}

/// Returns, for the even and the odd positions of a group, how many consecutive positions before
/// each are in a run. `run_len` is that count for the first position, and then for the next group.
#[inline(always)]
fn count_run_positions<S: WordSimd>(
    simd: S,
    is_in_run: [WordVector<S>; 2],
    run_len: &mut i16,
) -> [WordVector<S>; 2] {
    let [even, odd] = is_in_run;
    if *run_len == 0 && even.min(odd).to_bitmask() == 0 {
        return is_in_run;
    }
    if even.max(odd).to_bitmask() == u16::MAX {
        let counts = WordVector::new(simd, from_fn(|lane| 2 * lane as i16)) + [*run_len; _];
        *run_len = run_len.wrapping_add(GROUP_LEN as i16);
        return [counts, counts + 1];
    }
    let mut lanes = [even.to_words(), odd.to_words()];
    for offset in 0..GROUP_LEN {
        let lane = &mut lanes[offset % 2][offset / 2];
        (*lane, *run_len) = (*run_len, run_len.wrapping_add(1) & *lane);
    }
    [
        WordVector::new(simd, lanes[0]),
        WordVector::new(simd, lanes[1]),
    ]
}
