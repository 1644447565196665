//! Computes the reach of each output size, for one segment of a range in each lane.
//!
//! Positions are relative to the start of the range.

use std::array::from_fn;
use std::ops::Range;

use super::chain::Chain;
use super::costs::{CostModel, MAX_COST};
use super::parameters::{CHUNK_LEN, DISTANCE_BIAS, MAX_LANE_LEN};
use super::pending::PendingMatches;
use super::search::{CandidateRow, Query, find_candidates};
use super::window::Window;
use crate::pool::Scratch;
use crate::simd::{WORD_LANES, WordSimd, WordVector, Words};

/// The index of the step for output size 0. Each step reads this many earlier ones.
const FIRST_STEP: usize = MAX_COST + 1;

/// The position in the steps before `FIRST_STEP`: too low for any literals or match to follow.
const UNREACHABLE: i16 = -64;

/// After this many steps without a match in any lane, a step tries only one candidate.
const INCOMPRESSIBLE_STEP_COUNT: usize = 32;

/// A lane continues for this many steps into the next segment, where the next lane's first matches
/// are poor.
const OVERLAP_STEP_COUNT: usize = 8;

/// The result for one output size.
#[repr(C, align(64))]
pub(super) struct Step {
    pub(super) reach: Words,
    /// The step at which the last match on the path to `reach` ends.
    pub(super) last_match_step: Words,
    /// Of the matches whose token ends at this step, the one that ends last in the input.
    pub(super) match_start: Words,
    pub(super) match_end: Words,
    pub(super) match_distance: Words,
    /// The `last_match_step` of the path to `match_start`.
    pub(super) previous_match_step: Words,
}

// SAFETY: `Step` holds only arrays of integers.
unsafe impl Scratch for Step {}

/// Returns the steps that a chunk needs at most: literals alone cost one more than their length.
pub(super) fn get_max_step_count(input_len: usize) -> usize {
    FIRST_STEP + input_len.min(CHUNK_LEN).div_ceil(WORD_LANES) + 2 + OVERLAP_STEP_COUNT
}

/// Fills `steps` for `range`, which ends the last chunk that was linked, and returns their count.
#[inline(always)]
pub(super) fn parse_range<S: WordSimd, F: CostModel>(
    simd: S,
    window: &Window,
    chains: &[Chain],
    range: &Range<usize>,
    rows: &mut [CandidateRow],
    steps: &mut [Step],
) -> usize {
    let len = range.len();
    let segment_starts = WordVector::new(simd, from_fn(|lane| (len * lane / WORD_LANES) as i16));
    let segment_ends =
        WordVector::new(simd, from_fn(|lane| (len * (lane + 1) / WORD_LANES) as i16));
    let mut limits = (segment_starts + MAX_LANE_LEN).min(len);
    let history_len = Window::get_history_len(range);
    let row_count = chains.iter().map(|chain| chain.depth).sum();
    for step in &mut steps[..FIRST_STEP] {
        (step.reach, step.match_end) = ([UNREACHABLE; _], [UNREACHABLE; _]);
    }
    let mut overlap_step_counts = WordVector::new(simd, 0);
    let mut pending = PendingMatches::new(simd);
    // The header of a literal run at the start of a segment costs one byte.
    let mut run = Path {
        end: segment_starts - 2,
        last_match_step: WordVector::new(simd, FIRST_STEP),
    };
    for step_index in FIRST_STEP..steps.len() {
        let mut recent = RecentSteps::new(steps, step_index);
        recent.record_match::<S, F>(simd, segment_starts, &pending);
        let path = recent.find_best_path::<S, F>(simd, step_index, &mut run);
        let reach = path.end.min(limits);
        let step = recent.get_current();
        (step.reach, step.last_match_step) = (reach.to_words(), path.last_match_step.to_words());
        overlap_step_counts = overlap_step_counts - reach.compare_gt(segment_ends - 1);
        // A stopped lane costs no cache misses and no match extension.
        limits = overlap_step_counts
            .compare_gt(OVERLAP_STEP_COUNT)
            .select(reach, limits);
        if limits.compare_gt(reach).to_bitmask() == 0 {
            return step_index + 1;
        }

        let (offsets, max_lens) = (
            reach - segment_starts,
            (limits - reach).min(F::LONGEST_TOKEN.max_len),
        );
        let biased_max_distances =
            (reach + (history_len + DISTANCE_BIAS)).min(F::MAX_DISTANCE + DISTANCE_BIAS);
        let query = Query {
            indexes: reach + range.start,
            known_lens: pending.get_known_end() - offsets,
            max_lens,
            biased_max_distances: max_lens
                .compare_gt(0)
                .select(biased_max_distances, DISTANCE_BIAS),
        };
        let has_recent_match =
            (path.last_match_step + INCOMPRESSIBLE_STEP_COUNT).compare_gt(step_index);
        let rows = &mut rows[..if has_recent_match.to_bitmask() != 0 {
            row_count
        } else {
            1
        }];
        find_candidates(simd, window, chains, &query, rows);
        let gaps = [reach - recent.get(1).reach, reach - recent.get(2).reach];
        for row in &*rows {
            pending.add_candidates::<F>(offsets, gaps, query.indexes - row.indexes, row);
        }
        pending.advance();
    }
    unreachable!(
        "a range of {len} bytes took more than {} steps",
        steps.len()
    )
}

/// An encoding of the start of each segment.
#[derive(Clone, Copy)]
struct Path<S: WordSimd> {
    end: WordVector<S>,
    last_match_step: WordVector<S>,
}

impl<S: WordSimd> Path<S> {
    #[inline(always)]
    fn keep_longer(&mut self, end: WordVector<S>, last_match_step: usize) {
        self.last_match_step = end
            .compare_gt(self.end)
            .select(last_match_step, self.last_match_step);
        self.end = self.end.max(end);
    }
}

/// The current step and those before it, by age.
struct RecentSteps<'a>(&'a mut [Step; FIRST_STEP + 1]);

impl<'a> RecentSteps<'a> {
    #[inline(always)]
    fn new(steps: &'a mut [Step], step_index: usize) -> Self {
        Self(&mut steps[step_index - FIRST_STEP..].as_chunks_mut().0[0])
    }

    #[inline(always)]
    fn get(&self, age: usize) -> &Step {
        &self.0[FIRST_STEP - age]
    }

    #[inline(always)]
    fn get_current(&mut self) -> &mut Step {
        &mut self.0[FIRST_STEP]
    }

    /// Stores the pending match whose token ends at the current step.
    #[inline(always)]
    fn record_match<S: WordSimd, F: CostModel>(
        &mut self,
        simd: S,
        segment_starts: WordVector<S>,
        pending: &PendingMatches<S>,
    ) {
        let (end, cost, distance) = pending.get_current();
        let (mut start, mut previous_step) = (segment_starts, WordVector::new(simd, 0));
        for age in 2..F::LONGEST_TOKEN.cost + 1 {
            let is_origin = cost.compare_eq(age);
            start = is_origin.select(self.get(age).reach, start);
            previous_step = is_origin.select(self.get(age).last_match_step, previous_step);
        }
        let step = self.get_current();
        (step.match_start, step.match_end) = (start.to_words(), (segment_starts + end).to_words());
        (step.match_distance, step.previous_match_step) =
            (distance.to_words(), previous_step.to_words());
    }

    /// Returns the longest path of the current size: a recent match and the literals that need no
    /// header, or `run`, the longest path that ends in literals with a header. Advances `run`.
    #[inline(always)]
    fn find_best_path<S: WordSimd, F: CostModel>(
        &self,
        simd: S,
        step_index: usize,
        run: &mut Path<S>,
    ) -> Path<S> {
        let run_age = F::MAX_FREE_LITERAL_LEN + 2;
        let match_end = WordVector::new(simd, self.get(run_age).match_end);
        run.keep_longer(match_end + F::MAX_FREE_LITERAL_LEN, step_index - run_age);
        run.end = run.end + 1;
        let mut path = *run;
        for age in 0..run_age {
            let match_end = WordVector::new(simd, self.get(age).match_end);
            path.keep_longer(
                match_end + age.min(F::MAX_FREE_LITERAL_LEN),
                step_index - age,
            );
        }
        path
    }
}
