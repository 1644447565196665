//! Writes the matches of each path that are worth their tokens.
//!
//! # Output bounds
//!
//! A match is written only if it costs at most its length and, after literals with a header, only
//! if it costs less. So, whatever the path, `n` literals and the match after them expand by at most
//! the length of the header minus 1. In LZO1X that is 0 up to 18 literals and `1 + (n - 19) / 255`
//! beyond; in Snappy it is 0 up to 60 literals and `1 + ilog256(n - 1)` beyond. Both are at most
//! `n / 16`, and pairs only remove a header. The start of the stream, the last header's first byte and the end marker add at most
//! 6 bytes. Hence `max_packed_len` holds for the block and for each of its suffixes, which lzop's
//! in-place decoding requires.

use std::marker::PhantomData;
use std::mem;

use super::costs::CostModel;
use super::pairs::{Pair, find_pairs, write_pairs};
use super::trace::PathMatch;
use crate::kernel::encode::{Output, OutputFull, extend_match};
use crate::simd::WordSimd;

/// The fast path copies this many literals, regardless of their count.
const FAST_LITERAL_LEN: usize = 16;

/// The bytes that the fast path stores: a match code, a literal code and the literals.
const FAST_SEQUENCE_LEN: usize = 4 + 2 + FAST_LITERAL_LEN;

/// Accepts matches in order. It buffers the last one until the literals that follow it are known.
pub(super) struct Writer<'a, F> {
    input: &'a [u8],
    output: Output<'a>,
    /// The end of the buffered match, or 0 before the first.
    covered_len: usize,
    match_len: usize,
    distance: usize,
    /// See [`super::Level::min_split_len`].
    min_split_len: usize,
    pair_buffer: &'a mut [Pair],
    format: PhantomData<F>,
}

impl<'a, F: CostModel> Writer<'a, F> {
    pub(super) fn new(
        input: &'a [u8],
        compressed: &'a mut [u8],
        min_split_len: usize,
        pair_buffer: &'a mut [Pair],
    ) -> Self {
        let output = Output::new(compressed);
        Self {
            input,
            output,
            covered_len: 0,
            match_len: 0,
            distance: 0,
            min_split_len,
            pair_buffer,
            format: PhantomData,
        }
    }

    /// Returns the end of the last match.
    pub(super) fn get_covered_len(&self) -> usize {
        self.covered_len
    }

    /// Writes the matches of the range at `range_start`, without the bytes that are already covered.
    /// Takes `self` by value, which keeps it in registers.
    #[inline(always)]
    pub(super) fn write_path<S: WordSimd>(
        self,
        simd: S,
        path: &[PathMatch],
        range_start: usize,
    ) -> Result<Self, OutputFull> {
        let mut writer = Self { ..self };
        for next in path {
            let distance = usize::from(next.distance);
            // A match may extend backward into the zeros that precede the input in the window.
            let start = (range_start + usize::from(next.start))
                .max(writer.covered_len)
                .max(distance);
            let mut end = range_start + usize::from(next.end);
            if next.is_last_in_lane && end > start {
                end = extend_match(simd, writer.input, end, distance);
            }
            // A match of 4 bytes or more costs less than its length.
            let may_have_3_bytes = (F::MIN_MATCH_LEN == 3)
                & ((distance <= F::MATCH_TOKENS[0].max_distance)
                    | (start - writer.covered_len <= F::MAX_FREE_LITERAL_LEN));
            if end + usize::from(may_have_3_bytes) >= start + 4 {
                if F::HAS_PAIRS && start - writer.covered_len >= writer.min_split_len {
                    writer.write_split_sequence(simd, start)?;
                } else {
                    writer.write_buffered_sequence(start)?;
                }
                (writer.covered_len, writer.match_len, writer.distance) =
                    (end, end - start, distance);
            }
        }
        Ok(writer)
    }

    /// Writes the rest of the input and returns the compressed length.
    pub(super) fn finish(mut self) -> Result<usize, OutputFull> {
        self.write_buffered_sequence(self.input.len())?;
        F::write_end(&mut self.output)?;
        Ok(self.output.len())
    }

    /// Like `write_buffered_sequence`, but without a literal header if pairs can replace it.
    #[inline(always)]
    fn write_split_sequence<S: WordSimd>(
        &mut self,
        simd: S,
        literal_end: usize,
    ) -> Result<(), OutputFull> {
        let (run, buffer) = (
            self.covered_len..literal_end,
            mem::take(&mut self.pair_buffer),
        );
        let pairs = find_pairs(simd, self.input, run.clone(), buffer);
        self.write_buffered_sequence(
            pairs
                .first()
                .map_or(run.end, |pair| run.start + usize::from(pair.offset)),
        )?;
        write_pairs(&mut self.output, pairs, &self.input[run])?;
        self.pair_buffer = buffer;
        Ok(())
    }

    /// Writes the buffered match, and the literals from its end to `literal_end`.
    #[inline(always)]
    fn write_buffered_sequence(&mut self, literal_end: usize) -> Result<(), OutputFull> {
        let (rest, literal_len) = (
            &self.input[self.covered_len..],
            literal_end - self.covered_len,
        );
        if (1..=F::MAX_FAST_MATCH_LEN as usize).contains(&self.match_len)
            && literal_len <= FAST_LITERAL_LEN
            && let Some(literals) = rest.first_chunk::<FAST_LITERAL_LEN>()
            && let Some(destination) = self
                .output
                .get_spare_capacity()
                .first_chunk_mut::<FAST_SEQUENCE_LEN>()
        {
            let header = F::encode_header(
                self.match_len as u32,
                self.distance as u32,
                literal_len as u32,
            );
            let mut header_len = 0;
            for code in [header.match_code, header.literal_code] {
                destination[header_len..][..4].copy_from_slice(&code.bytes.to_le_bytes());
                header_len += code.len as usize;
            }
            destination[header_len..][..FAST_LITERAL_LEN].copy_from_slice(literals);
            self.output.advance(header_len + literal_len);
            return Ok(());
        }
        let literals = &rest[..literal_len];
        match self.match_len {
            0 => F::write_start(&mut self.output, self.input.len(), literals),
            match_len => F::write_sequence(&mut self.output, match_len, self.distance, literals),
        }
    }
}
