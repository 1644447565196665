//! The best match whose token ends at each of the next steps.

use super::costs::{CostModel, MAX_COST};
use super::parameters::DISTANCE_BIAS;
use super::search::CandidateRow;
use crate::simd::{WordSimd, WordVector};

/// A key is `end * KEY_SCALE + cost`, where `end` counts from the start of the segment.
const KEY_SCALE: usize = 8;

/// A match may start at the reach of the current step, or of up to this many steps before it.
const MAX_START_AGE: usize = 2;

/// Both arrays are indexed by the number of steps until the token ends. A key of 0 is no match.
pub(super) struct PendingMatches<S: WordSimd> {
    zero: WordVector<S>,
    keys: [WordVector<S>; MAX_COST + 1],
    distances: [WordVector<S>; MAX_COST + 1],
}

impl<S: WordSimd> PendingMatches<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let zero = WordVector::new(simd, 0);
        Self {
            zero,
            keys: [zero; _],
            distances: [zero; _],
        }
    }

    /// Returns the end, the cost and the distance of the match for the current step.
    #[inline(always)]
    pub(super) fn get_current(&self) -> (WordVector<S>, WordVector<S>, WordVector<S>) {
        (
            get_end(self.keys[0]),
            self.keys[0] & (KEY_SCALE - 1),
            self.distances[0],
        )
    }

    /// Returns the end that is already reached two steps from now, when a new token ends at best.
    #[inline(always)]
    pub(super) fn get_known_end(&self) -> WordVector<S> {
        get_end((self.keys[1] + KEY_SCALE).max(self.keys[2]))
    }

    /// Tries each token for a row of candidates at `offsets` from the segment starts. `gaps` are the
    /// distances back to the reaches of the previous steps; a match starts at the earliest it covers.
    #[inline(always)]
    pub(super) fn add_candidates<F: CostModel>(
        &mut self,
        offsets: WordVector<S>,
        gaps: [WordVector<S>; MAX_START_AGE],
        distances: WordVector<S>,
        row: &CandidateRow,
    ) {
        let is_uncovered = [
            gaps[0].compare_gt(row.backward_lens),
            gaps[1].compare_gt(row.backward_lens),
        ];
        let gap = is_uncovered[1].select(is_uncovered[0].select(0, gaps[0]), gaps[1]);
        let (starts, lens) = (offsets - gap, gap + row.forward_lens);
        let lens = lens & lens.compare_gt(F::MIN_MATCH_LEN - 1);
        let mut lens_by_cost = [self.zero; MAX_COST + 1];
        for token in F::MATCH_TOKENS {
            let mut token_lens = lens.min(token.max_len);
            if token.max_distance < F::MAX_DISTANCE {
                let limit = self.zero + (token.max_distance + 1 + DISTANCE_BIAS);
                token_lens = token_lens & limit.compare_gt(distances + DISTANCE_BIAS);
            }
            lens_by_cost[token.cost] = lens_by_cost[token.cost].max(token_lens);
        }
        let mut keys_by_cost = [self.zero; MAX_COST + MAX_START_AGE + 1];
        for cost in 2..F::LONGEST_TOKEN.cost + 1 {
            keys_by_cost[cost] = (starts + lens_by_cost[cost]) * KEY_SCALE + cost;
        }
        for delay in 1..F::LONGEST_TOKEN.cost + 1 {
            let recent_keys = is_uncovered[0].select(keys_by_cost[delay], keys_by_cost[delay + 1]);
            let keys = is_uncovered[1].select(recent_keys, keys_by_cost[delay + 2]);
            let is_better = keys.compare_gt(self.keys[delay]);
            self.distances[delay] = is_better.select(distances, self.distances[delay]);
            self.keys[delay] = self.keys[delay].max(keys);
        }
    }

    /// Moves to the next step.
    #[inline(always)]
    pub(super) fn advance(&mut self) {
        let ([_, k1, k2, k3, k4], [_, d1, d2, d3, d4]) = (self.keys, self.distances);
        (self.keys, self.distances) = ([k1, k2, k3, k4, self.zero], [d1, d2, d3, d4, self.zero]);
    }
}

#[inline(always)]
fn get_end<S: WordSimd>(keys: WordVector<S>) -> WordVector<S> {
    keys.mul_high((1 << 16) / KEY_SCALE)
}
