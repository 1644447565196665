//! The working memory of a call, and the loop over the chunks of a block.

use std::ops::Range;

use super::arena::Arena;
use super::chain::Chain;
use super::costs::CostModel;
use super::entropy::has_low_entropy;
use super::level::{ChunkKind, Level, MAX_CHAIN_COUNT};
use super::pairs::{MAX_PAIR_COUNT, Pair};
use super::parameters::{CHUNK_LEN, MAX_WINDOW_LEN};
use super::parse::{Step, get_max_step_count, parse_range};
use super::search::CandidateRow;
use super::trace::{PathMatch, get_max_match_count, trace_path};
use super::window::Window;
use super::writer::Writer;
use crate::kernel::BlockError;
use crate::kernel::encode::OutputFull;
use crate::pool::allocate_zeroed;
use crate::simd::{Tier, WORD_LANES, WordKernel, WordSimd};

/// A range is repetitive if a step advances a lane by this many bytes on average.
const MIN_REPETITIVE_STEP_LEN: usize = 6;

/// Compresses `input` and returns the compressed length. Any byte of `compressed` may be written.
pub(crate) fn encode<F: CostModel>(
    tier: Tier,
    level: Level,
    input: &[u8],
    compressed: &mut [u8],
) -> Result<usize, BlockError> {
    let capacity = compressed.len();
    // One allocation, which the allocator keeps for the next call; it would trim several small ones.
    let mut memory = allocate_zeroed(Encoder::get_memory_size(level, input.len()))?;
    // SAFETY: `memory` is all zeros, and only freed after this.
    let mut arena = unsafe { Arena::new(&mut memory) };
    let encoder = Encoder::new(&mut arena, level, input);
    let writer = Writer::<F>::new(
        input,
        compressed,
        level.min_split_len,
        arena.allocate(MAX_PAIR_COUNT),
    );
    let result = tier.run_word_kernel(Encode(encoder, writer));
    result.map_err(|OutputFull| BlockError::OutputTooSmall { capacity })
}

struct Encoder<'a> {
    level: Level,
    input: &'a [u8],
    window: Window<'a>,
    /// One for each chain of `level`, followed by empty ones.
    chains: [Chain<'a>; MAX_CHAIN_COUNT],
    rows: &'a mut [CandidateRow],
    steps: &'a mut [Step],
    path: &'a mut [PathMatch],
    was_last_range_repetitive: bool,
}

impl<'a> Encoder<'a> {
    fn get_memory_size(level: Level, input_len: usize) -> usize {
        let step_count = get_max_step_count(input_len);
        let chain_sizes = level
            .chains
            .iter()
            .map(|chain| Chain::get_memory_size(chain, input_len));
        Window::get_memory_size(input_len)
            + chain_sizes.sum::<usize>()
            + Arena::get_size::<CandidateRow>(level.get_max_row_count())
            + Arena::get_size::<Step>(step_count)
            + Arena::get_size::<PathMatch>(get_max_match_count(step_count))
            + Arena::get_size::<Pair>(MAX_PAIR_COUNT)
    }

    fn new(arena: &mut Arena<'a>, level: Level, input: &'a [u8]) -> Self {
        let step_count = get_max_step_count(input.len());
        Self {
            level,
            input,
            window: Window::new(arena, input.len()),
            chains: std::array::from_fn(|index| match level.chains.get(index) {
                Some(parameters) => Chain::new(arena, parameters, input.len()),
                None => Chain::default(),
            }),
            rows: arena.allocate(level.get_max_row_count()),
            steps: arena.allocate(step_count),
            path: arena.allocate(get_max_match_count(step_count)),
            was_last_range_repetitive: false,
        }
    }

    /// Loads `chunk`, sets the depth of each chain for it, and links it into those that are in use.
    fn link_chunk<S: WordSimd>(&mut self, simd: S, chunk: &Range<usize>) {
        self.window.load_chunk(self.input, chunk);
        let is_low_entropy = simd.run_with_features(
            #[inline(always)]
            || has_low_entropy(simd, &self.input[chunk.clone()]),
        );
        let kind = match (is_low_entropy, self.was_last_range_repetitive) {
            (true, _) => ChunkKind::LowEntropy,
            (false, true) => ChunkKind::Repetitive,
            (false, false) => ChunkKind::Typical,
        };
        for (chain, parameters) in self.chains.iter_mut().zip(self.level.chains) {
            chain.depth = parameters.depths[kind as usize];
            if chain.depth > 0 {
                chain.link_chunk(simd, &self.window, chunk);
            }
        }
    }

    /// Returns the matches for `range`, which ends the last chunk that was linked.
    fn find_path<S: WordSimd, F: CostModel>(
        &mut self,
        simd: S,
        range: &Range<usize>,
    ) -> &[PathMatch] {
        let chain_count = self
            .chains
            .iter()
            .take_while(|chain| chain.depth > 0)
            .count();
        let (window, chains) = (&self.window, &self.chains[..chain_count]);
        let (rows, steps) = (&mut *self.rows, &mut *self.steps);
        let step_count = simd.run_with_features(
            #[inline(always)]
            move || parse_range::<S, F>(simd, window, chains, range, rows, steps),
        );
        self.was_last_range_repetitive =
            step_count * WORD_LANES * MIN_REPETITIVE_STEP_LEN <= range.len();
        trace_path(&self.steps[..step_count], range.len(), self.path)
    }
}

struct Encode<'a, F>(Encoder<'a>, Writer<'a, F>);

impl<F: CostModel> WordKernel for Encode<'_, F> {
    type Output = Result<usize, OutputFull>;

    fn run<S: WordSimd>(self, simd: S) -> Self::Output {
        let Self(mut encoder, mut writer) = self;
        let input_len = encoder.input.len();
        for chunk_start in (0..input_len).step_by(CHUNK_LEN) {
            let chunk = chunk_start..input_len.min(chunk_start + CHUNK_LEN);
            let range = chunk_start.max(writer.get_covered_len())..chunk.end;
            // No later match can refer to a chunk that is so far inside a long match.
            if range.start == input_len || range.start >= chunk.end + MAX_WINDOW_LEN {
                continue;
            }
            encoder.link_chunk(simd, &chunk);
            if !range.is_empty() {
                let path = encoder.find_path::<S, F>(simd, &range);
                writer = simd.run_with_features(
                    #[inline(always)]
                    move || writer.write_path(simd, path, range.start),
                )?;
            }
        }
        writer.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_follows_the_input_length_up_to_2_mib() {
        for number in 1..=9 {
            let snappy_level = Level::for_snappy(number).unwrap();
            for level in snappy_level.into_iter().chain(Level::for_lzo1x(number)) {
                assert!(level.chains.len() <= MAX_CHAIN_COUNT);
                assert!(Encoder::get_memory_size(level, 100) <= 32 << 10);
                assert!(Encoder::get_memory_size(level, usize::MAX) <= 2 << 20);
            }
        }
    }
}
