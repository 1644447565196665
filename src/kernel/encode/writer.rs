//! Joins the matches of the scalar match finder and of each lane into one bitstream.

use std::marker::PhantomData;

use super::emit::HeaderBatch;
use super::format::EncodeFormat;
use super::matches::{Match, extend_match};
use super::output::{Output, OutputFull};
use super::parameters::MIN_MATCH_LEN;
use super::parse::MatchList;
use crate::simd::Simd;

/// Accepts matches in order. It buffers the last one until the literals that follow it are known.
pub(super) struct Writer<'a, F> {
    input: &'a [u8],
    output: Output<'a>,
    /// Empty until there is a first match.
    last: Match,
    format: PhantomData<F>,
}

impl<'a, F: EncodeFormat> Writer<'a, F> {
    #[inline(always)]
    pub(super) fn new(input: &'a [u8], compressed: &'a mut [u8]) -> Self {
        Self {
            input,
            output: Output::new(compressed),
            last: Match {
                start: 0,
                end: 0,
                distance: 0,
            },
            format: PhantomData,
        }
    }

    /// Returns the end of the last match.
    #[inline(always)]
    pub(super) fn get_covered_len(&self) -> usize {
        self.last.end
    }

    /// Extends a last match that the end of its chunk truncated, and returns its end.
    #[inline(always)]
    pub(super) fn extend_last_match<S: Simd>(&mut self, simd: S) -> usize {
        if self.last.end > 0 {
            self.last.end = extend_match(simd, self.input, self.last.end, self.last.distance);
        }
        self.last.end
    }

    #[inline(always)]
    pub(super) fn push_match(&mut self, next: Match) -> Result<(), OutputFull> {
        self.write_pending_sequence(next.start)?;
        self.last = next;
        Ok(())
    }

    /// Writes a lane's matches from the chunk at `chunk_start`, except what earlier lanes have
    /// covered.
    #[inline(always)]
    pub(super) fn push_match_list<S: Simd>(
        &mut self,
        simd: S,
        chunk_start: usize,
        list: &mut MatchList,
        headers: &mut HeaderBatch,
    ) -> Result<(), OutputFull> {
        let covered_len = self.get_covered_len().saturating_sub(chunk_start);
        let is_new = |&end| usize::from(end) >= covered_len + MIN_MATCH_LEN;
        let Some(first_index) = list.ends[..list.len].iter().position(is_new) else {
            return Ok(());
        };
        list.starts[first_index] = list.starts[first_index].max(covered_len as u16);
        self.write_pending_sequence(chunk_start + usize::from(list.starts[first_index]))?;
        headers.write_sequences::<F, S>(
            simd,
            &mut self.output,
            &self.input[chunk_start..],
            list,
            first_index,
        )?;
        let last = list.len - 1;
        self.last = Match {
            start: chunk_start + usize::from(list.starts[last]),
            end: chunk_start + usize::from(list.ends[last]),
            distance: list.distances[last].into(),
        };
        Ok(())
    }

    /// Writes the rest of the input and returns the compressed length.
    #[inline(always)]
    pub(super) fn finish(mut self) -> Result<usize, OutputFull> {
        self.write_pending_sequence(self.input.len())?;
        F::write_end(&mut self.output)?;
        Ok(self.output.len())
    }

    /// Writes the last match, and the literals from its end to `literal_end`.
    #[inline(always)]
    fn write_pending_sequence(&mut self, literal_end: usize) -> Result<(), OutputFull> {
        let Match {
            start,
            end,
            distance,
        } = self.last;
        let literals = &self.input[end..literal_end];
        if end == 0 {
            F::write_start(&mut self.output, self.input.len(), literals)
        } else {
            F::write_sequence(&mut self.output, end - start, distance, literals)
        }
    }
}
