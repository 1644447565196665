//! Follows the cheapest path through a parsed range backward.

use super::parse::Step;
use crate::pool::Scratch;
use crate::simd::WORD_LANES;

/// A match at positions relative to the start of the range. It may be empty, and may overlap the
/// previous one.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
pub(super) struct PathMatch {
    pub(super) start: u16,
    pub(super) end: u16,
    pub(super) distance: u16,
    /// The parse may have truncated such a match.
    pub(super) is_last_in_lane: bool,
}

// SAFETY: `PathMatch` holds integers and a `bool`, for which 0 is `false`.
unsafe impl Scratch for PathMatch {}

/// Returns the maximum length of a path. A match takes at least two steps of its lane.
pub(super) fn get_max_match_count(step_count: usize) -> usize {
    WORD_LANES * step_count.div_ceil(2)
}

/// Returns the matches for a range of `len` bytes in order, as the end of `buffer`. The path changes
/// to a lower lane as soon as that lane reaches its position.
pub(super) fn trace_path<'a>(
    steps: &[Step],
    len: usize,
    buffer: &'a mut [PathMatch],
) -> &'a [PathMatch] {
    let final_reach = &steps[steps.len() - 1].reach;
    let (mut position, mut first_index) = (len as i16, buffer.len());
    for lane in (0..WORD_LANES).rev() {
        let lower_reach = final_reach[..lane].iter().copied().max().unwrap_or(0);
        if position <= lower_reach {
            continue;
        }
        let find_step = |position| steps.partition_point(|step| step.reach[lane] < position);
        let last_step_index = steps[find_step(position)].last_match_step[lane] as usize;
        let (mut step_index, first_step_index) = (last_step_index, find_step(lower_reach + 1));
        position = lower_reach;
        while step_index >= first_step_index {
            let step = &steps[step_index];
            first_index -= 1;
            buffer[first_index] = PathMatch {
                start: step.match_start[lane] as u16,
                end: step.match_end[lane] as u16,
                distance: step.match_distance[lane] as u16,
                is_last_in_lane: step_index == last_step_index,
            };
            position = position.min(step.match_start[lane]);
            step_index = step.previous_match_step[lane] as usize;
        }
    }
    &buffer[first_index..]
}
