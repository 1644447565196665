//! A vector of 16-bit words with operators, so that lane-wise code reads like scalar code.

use std::ops::{Add, BitAnd, Mul, Sub};

use super::word_instruction_set::{WORD_LANES, WORD_VECTOR_BYTES, WordSimd, Words};

/// `WORD_LANES` signed words. Arithmetic wraps, and comparisons return masks.
#[derive(Clone, Copy)]
pub(crate) struct WordVector<S: WordSimd> {
    simd: S,
    raw: S::RawWords,
}

/// A vector, words in memory, or a number whose low 16 bits are broadcast to every lane.
pub(crate) trait Operand<S: WordSimd> {
    fn to_raw(self, simd: S) -> S::RawWords;
}

impl<S: WordSimd> Operand<S> for WordVector<S> {
    #[inline(always)]
    fn to_raw(self, _: S) -> S::RawWords {
        self.raw
    }
}

impl<S: WordSimd> Operand<S> for Words {
    #[inline(always)]
    fn to_raw(self, simd: S) -> S::RawWords {
        simd.load_words(self)
    }
}

impl<S: WordSimd> Operand<S> for usize {
    #[inline(always)]
    fn to_raw(self, simd: S) -> S::RawWords {
        simd.load_words([self as i16; WORD_LANES])
    }
}

macro_rules! binary_methods {
    ($($visibility:vis $method:ident => $operation:ident),+) => {$(
        #[inline(always)]
        $visibility fn $method(self, other: impl Operand<S>) -> Self {
            let raw = self.simd.$operation(self.raw, other.to_raw(self.simd));
            Self { raw, ..self }
        }
    )+};
}

impl<S: WordSimd> WordVector<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S, value: impl Operand<S>) -> Self {
        let raw = value.to_raw(simd);
        Self { simd, raw }
    }

    /// Loads little-endian words from the first `WORD_VECTOR_BYTES` bytes of `source`.
    #[inline(always)]
    pub(crate) fn load_bytes(simd: S, source: &[u8]) -> Self {
        let raw = simd.load_word_bytes(&source.as_chunks::<WORD_VECTOR_BYTES>().0[0]);
        Self { simd, raw }
    }

    /// See [`WordSimd::count_ones_around`].
    #[inline(always)]
    pub(crate) fn count_ones_around<const BIT: i32>(
        simd: S,
        masks: &[u32; WORD_LANES],
    ) -> [Self; 2] {
        let [below, above] = simd.count_ones_around::<BIT>(masks);
        [Self { simd, raw: below }, Self { simd, raw: above }]
    }

    #[inline(always)]
    pub(crate) fn to_words(self) -> Words {
        self.simd.store_words(self.raw)
    }

    binary_methods!(
        pub(crate) min => min_words,
        pub(crate) max => max_words,
        pub(crate) mul_high => mul_high_words,
        pub(crate) compare_eq => compare_eq_words,
        pub(crate) compare_gt => compare_gt_words
    );

    /// Takes `set` in the lanes of this mask, and `clear` in the others.
    #[inline(always)]
    pub(crate) fn select(self, set: impl Operand<S>, clear: impl Operand<S>) -> Self {
        let simd = self.simd;
        let raw = simd.select_words(self.raw, set.to_raw(simd), clear.to_raw(simd));
        Self { simd, raw }
    }

    /// One bit for each lane of this mask, with the first lane lowest.
    #[inline(always)]
    pub(crate) fn to_bitmask(self) -> u16 {
        self.simd.words_to_bitmask(self.raw)
    }
}

macro_rules! operators {
    ($($operator:ident::$method:ident => $operation:ident),+) => {$(
        impl<S: WordSimd, O: Operand<S>> $operator<O> for WordVector<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: O) -> Self {
                let raw = self.simd.$operation(self.raw, other.to_raw(self.simd));
                Self { raw, ..self }
            }
        }
    )+};
}

operators!(
    Add::add => add_words,
    Sub::sub => sub_words,
    Mul::mul => mul_words,
    BitAnd::bitand => and_words
);
