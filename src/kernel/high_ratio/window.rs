//! A ring buffer of the latest input, in which a 16-bit index is a position and every comparison is
//! in bounds.

use std::hint::black_box;
use std::ops::Range;

use super::arena::Arena;
use super::parameters::{BACKWARD_LEN, FORWARD_LEN, LOOKAHEAD_LEN, MAX_LANE_LEN, MAX_WINDOW_LEN};
use crate::simd::{WORD_LANES, WORD_VECTOR_BYTES, WordSimd, WordVector};

/// The bytes after the ring that repeat its start, so that no match wraps around.
const MIRROR_LEN: usize = BACKWARD_LEN + MAX_LANE_LEN + LOOKAHEAD_LEN;

/// The bytes of one comparison: `BACKWARD_LEN` before a position and `FORWARD_LEN` from it on.
pub(super) type Context = [u8; WORD_VECTOR_BYTES];

/// The index of an input position is that position modulo `MAX_WINDOW_LEN`.
pub(super) struct Window<'a> {
    /// `len + MIRROR_LEN` bytes. Index `i` is at `BACKWARD_LEN + i`.
    bytes: &'a mut [u8],
    /// A power of two.
    len: usize,
}

impl<'a> Window<'a> {
    /// Returns the number of indexes for an input: a power of two.
    pub(super) fn get_len(input_len: usize) -> usize {
        input_len
            .clamp(WORD_VECTOR_BYTES, MAX_WINDOW_LEN)
            .next_power_of_two()
    }

    pub(super) fn get_memory_size(input_len: usize) -> usize {
        Arena::get_size::<u8>(Self::get_len(input_len) + MIRROR_LEN)
    }

    pub(super) fn new(arena: &mut Arena<'a>, input_len: usize) -> Self {
        let len = Self::get_len(input_len);
        let bytes = arena.allocate(len + MIRROR_LEN);
        Self { bytes, len }
    }

    /// Returns how many bytes before `range` a match may refer to, if `range` ends the last chunk
    /// that was loaded.
    pub(super) fn get_history_len(range: &Range<usize>) -> usize {
        range
            .start
            .min(MAX_WINDOW_LEN - 2 * LOOKAHEAD_LEN - range.len())
    }

    /// Copies `chunk` of `input` and the bytes around it over the oldest bytes.
    pub(super) fn load_chunk(&mut self, input: &[u8], chunk: &Range<usize>) {
        let (index, prefix_len) = (chunk.start % MAX_WINDOW_LEN, chunk.start.min(BACKWARD_LEN));
        let source = &input[chunk.start - prefix_len..input.len().min(chunk.end + LOOKAHEAD_LEN)];
        self.bytes[BACKWARD_LEN + index - prefix_len..][..source.len()].copy_from_slice(source);
        if index == 0 && chunk.start > 0 {
            self.bytes.copy_within(..MIRROR_LEN, self.len);
        }
    }

    /// Returns the byte before `index` and the `N - 1` bytes from it on.
    #[inline(always)]
    pub(super) fn get_from_previous<const N: usize>(&self, index: usize) -> &[u8; N] {
        &self.bytes[BACKWARD_LEN + index - 1..].as_chunks().0[0]
    }

    /// Returns the context of each lane's index.
    #[inline(always)]
    pub(super) fn get_contexts<S: WordSimd>(
        &self,
        indexes: WordVector<S>,
    ) -> [Context; WORD_LANES] {
        let mut contexts = [[0; _]; _];
        let mut indexes = (indexes & (self.len - 1)).to_words();
        // In memory, scalar loads replace lane extraction.
        black_box(&mut indexes);
        for (lane, context) in contexts.iter_mut().enumerate() {
            // SAFETY: `indexes` were masked with `len - 1` above.
            *context = *unsafe { self.get_context_unchecked(indexes[lane]) };
        }
        contexts
    }

    /// Sets each lane's mask to the equal bytes of its target and the context of its index.
    #[inline(always)]
    pub(super) fn compare_contexts<S: WordSimd>(
        &self,
        simd: S,
        indexes: WordVector<S>,
        targets: &[Context; WORD_LANES],
        masks: &mut [u32; WORD_LANES],
    ) {
        let mut indexes = (indexes & (self.len - 1)).to_words();
        // In memory, scalar loads replace lane extraction.
        black_box(&mut indexes);
        for lane in 0..WORD_LANES {
            // SAFETY: `indexes` were masked with `len - 1` above.
            let context = unsafe { self.get_context_unchecked(indexes[lane]) };
            masks[lane] = simd.compute_equality_mask(context, &targets[lane]);
        }
    }

    /// Returns the length, at most `max_len`, of a match whose first `FORWARD_LEN` bytes are equal.
    #[inline(always)]
    pub(super) fn extend_match<S: WordSimd>(
        &self,
        simd: S,
        indexes: [i16; 2],
        max_len: i16,
    ) -> usize {
        let max_len = usize::from(max_len as u16);
        let source = BACKWARD_LEN + usize::from(indexes[0] as u16);
        let target = BACKWARD_LEN + usize::from(indexes[1] as u16);
        let mut len = FORWARD_LEN;
        assert!(source.max(target) + max_len.max(len) + WORD_VECTOR_BYTES <= self.bytes.len());
        loop {
            // SAFETY: `len` is `FORWARD_LEN` or less than `max_len`, so by the assertion `bytes` has
            // 32 bytes at both `source + len` and `target + len`.
            let load = |start| unsafe { &*self.bytes.as_ptr().add(start + len).cast() };
            let mask = simd.compute_equality_mask(load(source), load(target));
            if mask != u32::MAX || len + WORD_VECTOR_BYTES >= max_len {
                return max_len.min(len + mask.trailing_ones() as usize);
            }
            len += WORD_VECTOR_BYTES;
        }
    }

    /// # Safety
    /// `index as u16` must be less than `self.len`.
    #[inline(always)]
    unsafe fn get_context_unchecked(&self, index: i16) -> &Context {
        // SAFETY: `bytes` has `len + MIRROR_LEN` bytes, so at least 32 follow `index`.
        unsafe { &*self.bytes.as_ptr().add(usize::from(index as u16)).cast() }
    }
}
