//! Operations on 16 lanes of 16 bits, with plain defaults that an instruction set may override.

use std::array::from_fn;

use super::byte_vector::ByteVector;
use super::instruction_set::Simd;

/// The lanes of a word vector, on every tier.
pub(crate) const WORD_LANES: usize = 16;

/// The bytes of a word vector, and the bytes that [`WordSimd::compute_equality_mask`] compares.
pub(crate) const WORD_VECTOR_BYTES: usize = 2 * WORD_LANES;

/// A word vector in memory.
pub(crate) type Words = [i16; WORD_LANES];

/// An algorithm over word vectors that is written once and compiled for every tier.
pub(crate) trait WordKernel {
    type Output;

    /// Must call `simd.run_with_features` around its vector code.
    fn run<S: WordSimd>(self, simd: S) -> Self::Output;
}

macro_rules! scalar_lanewise {
    ($($(#[$doc:meta])* $name:ident($($operand:ident),+) => $body:expr;)+) => {$(
        $(#[$doc])*
        #[inline(always)]
        fn $name(self, $($operand: Self::RawWords),+) -> Self::RawWords {
            $(let $operand = self.store_words($operand);)+
            let mut result = [0; WORD_LANES];
            for (lane, word) in result.iter_mut().enumerate() {
                $(let $operand = $operand[lane];)+
                *word = $body;
            }
            self.load_words(result)
        }
    )+};
}

/// The 16-bit operations of an instruction set. Lanes are signed, arithmetic wraps, and a mask has
/// all bits of a lane set, or none.
///
/// # Safety
///
/// An override returns what the default returns: kernels derive pointer offsets from the results.
pub(crate) unsafe trait WordSimd: Simd {
    type RawWords: Copy;

    fn load_words(self, words: Words) -> Self::RawWords;
    fn store_words(self, raw: Self::RawWords) -> Words;

    scalar_lanewise! {
        add_words(a, b) => a.wrapping_add(b);
        sub_words(a, b) => a.wrapping_sub(b);
        mul_words(a, b) => a.wrapping_mul(b);
        /// The high half of the unsigned product.
        mul_high_words(a, b) => ((u32::from(a as u16) * u32::from(b as u16)) >> 16) as i16;
        and_words(a, b) => a & b;
        min_words(a, b) => a.min(b);
        max_words(a, b) => a.max(b);
        compare_eq_words(a, b) => -i16::from(a == b);
        compare_gt_words(a, b) => -i16::from(a > b);
        select_words(mask, set, clear) => mask & set | !mask & clear;
    }

    /// One bit for each lane of a mask, with the first lane lowest.
    #[inline(always)]
    fn words_to_bitmask(self, mask: Self::RawWords) -> u16 {
        let lanes = self.store_words(mask).into_iter().enumerate();
        lanes.fold(0, |bits, (lane, word)| bits | word as u16 & 1 << lane)
    }

    /// Loads little-endian words.
    #[inline(always)]
    fn load_word_bytes(self, bytes: &[u8; WORD_VECTOR_BYTES]) -> Self::RawWords {
        let (pairs, _) = bytes.as_chunks();
        self.load_words(from_fn(|lane| i16::from_le_bytes(pairs[lane])))
    }

    /// Returns a bit for each byte in which `a` and `b` are equal, with the first byte lowest.
    #[inline(always)]
    fn compute_equality_mask(
        self,
        a: &[u8; WORD_VECTOR_BYTES],
        b: &[u8; WORD_VECTOR_BYTES],
    ) -> u32 {
        const { assert!(Self::LANES <= WORD_VECTOR_BYTES) };
        let mut bits = 0;
        for offset in (0..WORD_VECTOR_BYTES).step_by(Self::LANES) {
            let is_equal = ByteVector::load(self, &a[offset..])
                .compare_eq(ByteVector::load(self, &b[offset..]));
            bits |= is_equal.to_bitmask() << offset;
        }
        bits as u32
    }

    /// Counts the consecutive set bits of each mask: downward from bit `BIT - 1`, and upward from
    /// bit `BIT`. `BIT` is from 2 to 24.
    #[inline(always)]
    fn count_ones_around<const BIT: i32>(self, masks: &[u32; WORD_LANES]) -> [Self::RawWords; 2] {
        let below = masks.map(|mask| (mask << (32 - BIT)).leading_ones() as i16);
        let above = masks.map(|mask| (mask >> BIT).trailing_ones() as i16);
        [self.load_words(below), self.load_words(above)]
    }
}

/// Implements [`WordSimd`] with its defaults, which the compiler vectorizes.
macro_rules! use_defaults {
    ($instruction_set:ty) => {
        // SAFETY: there is no override.
        unsafe impl WordSimd for $instruction_set {
            type RawWords = Words;

            #[inline(always)]
            fn load_words(self, words: Words) -> Words {
                words
            }

            #[inline(always)]
            fn store_words(self, raw: Words) -> Words {
                raw
            }
        }
    };
}

use_defaults!(super::portable::Portable);
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
use_defaults!(super::neon::Neon);
