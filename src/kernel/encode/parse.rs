//! The second pass: select matches greedily from the candidates of a chunk.
//!
//! Each match depends on the previous one through three loads. So four lanes parse at once, each
//! its own quarter of the chunk, and the CPU overlaps their latencies.

use std::hint::cold_path;

use super::candidates::{CANDIDATE_WINDOW_LEN, Chunk};
use super::parameters::{CHUNK_LEN, MAX_BACKWARD_EXTENSION, MIN_MATCH_LEN};
use crate::simd::{MAX_VECTOR_BYTES, Simd};

const LANE_COUNT: usize = 4;

/// The maximum number of bytes after a candidate that one comparison covers.
const MAX_FORWARD_EXTENSION: usize = MAX_VECTOR_BYTES - MAX_BACKWARD_EXTENSION;

/// Every match covers at least `MIN_MATCH_LEN` positions.
const MAX_MATCH_COUNT: usize = CHUNK_LEN / LANE_COUNT / MIN_MATCH_LEN;

/// Spare entries, so that vectors can read past the last match.
pub(super) const LIST_PADDING: usize = 32;

/// One lane's matches in order, with positions counted from the start of the chunk. They start
/// within the chunk and do not overlap, but the last may overlap those of later lanes.
#[repr(C, align(64))]
pub(super) struct MatchList {
    pub(super) starts: [u16; MAX_MATCH_COUNT + LIST_PADDING],
    pub(super) ends: [u16; MAX_MATCH_COUNT + LIST_PADDING],
    pub(super) distances: [u16; MAX_MATCH_COUNT + LIST_PADDING],
    pub(super) len: usize,
}

pub(super) type MatchLists = [MatchList; LANE_COUNT];

/// Fills `match_lists` with the matches of `chunk`.
#[inline(always)]
pub(super) fn select_matches<S: Simd>(simd: S, chunk: Chunk, match_lists: &mut MatchLists) {
    simd.run_with_features(
        #[inline(always)]
        move || {
            let [a, b, c, d] = match_lists;
            let (mut a, mut b) = (Lane::new(chunk, 0, a), Lane::new(chunk, 1, b));
            let (mut c, mut d) = (Lane::new(chunk, 2, c), Lane::new(chunk, 3, d));
            for match_index in 0..MAX_MATCH_COUNT {
                let has_match =
                    a.select_next_match(simd, match_index) | b.select_next_match(simd, match_index);
                if !(has_match
                    | c.select_next_match(simd, match_index)
                    | d.select_next_match(simd, match_index))
                {
                    break;
                }
            }
        },
    );
}

struct Lane<'a> {
    chunk: Chunk<'a>,
    position: usize,
    /// At most the chunk's length.
    end: usize,
    list: &'a mut MatchList,
}

impl<'a> Lane<'a> {
    #[inline(always)]
    fn new(chunk: Chunk<'a>, index: usize, list: &'a mut MatchList) -> Self {
        assert!(index < LANE_COUNT);
        let lane_len = chunk.len() / LANE_COUNT;
        list.len = MAX_MATCH_COUNT;
        Self {
            chunk,
            position: index * lane_len,
            end: (index + 1) * lane_len,
            list,
        }
    }

    /// Stores the next match at `match_index`, and returns whether there was one.
    #[inline(always)]
    fn select_next_match<S: Simd>(&mut self, simd: S, match_index: usize) -> bool {
        let mut search_start = self.position;
        while search_start < self.end {
            // SAFETY: `search_start < self.end <= chunk.len()`.
            let Some((candidate, distance)) =
                (unsafe { self.chunk.find_next_candidate(search_start) })
            else {
                cold_path();
                search_start += CANDIDATE_WINDOW_LEN;
                continue;
            };
            let window_start = candidate as isize - MAX_BACKWARD_EXTENSION as isize;
            // SAFETY: `window_start` is `MAX_BACKWARD_EXTENSION` before the candidate of
            // `distance`.
            let mismatch_mask = unsafe { self.chunk.compare_bytes(simd, window_start, distance) };
            let backward_len = (mismatch_mask as u8).leading_zeros() as isize;
            let forward_len = (mismatch_mask >> MAX_BACKWARD_EXTENSION).trailing_zeros() as usize;
            let mut end = candidate + forward_len;
            if !(MIN_MATCH_LEN..MAX_FORWARD_EXTENSION).contains(&forward_len) {
                cold_path();
                if forward_len < MIN_MATCH_LEN {
                    search_start = candidate + 1;
                    continue;
                }
                // SAFETY: `distance` is that of `candidate`, which precedes the position passed.
                end =
                    unsafe { self.extend_match(simd, candidate + MAX_FORWARD_EXTENSION, distance) };
            }
            self.list.starts[match_index] =
                (candidate as isize - backward_len).max(self.position as isize) as u16;
            self.list.ends[match_index] = end as u16;
            self.list.distances[match_index] = distance as u16;
            self.position = end;
            return true;
        }
        cold_path();
        self.position = self.end;
        self.list.len = self.list.len.min(match_index);
        false
    }

    /// Returns the end of a long match, or a position up to 63 bytes past the end of the chunk.
    ///
    /// # Safety
    /// `distance` must be that of a candidate before `end`.
    #[inline(always)]
    unsafe fn extend_match<S: Simd>(&self, simd: S, mut end: usize, distance: usize) -> usize {
        while end < self.chunk.len() {
            // SAFETY: `end < chunk.len()`, and the caller guarantees that `distance` is that of a
            // candidate before `end`.
            let mismatch_mask = unsafe { self.chunk.compare_bytes(simd, end as isize, distance) };
            if mismatch_mask != 0 {
                return end + mismatch_mask.trailing_zeros() as usize;
            }
            end += MAX_VECTOR_BYTES;
        }
        end
    }
}
