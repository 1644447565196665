//! The 16-bit operations in AVX2.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::avx2::Avx2;
use super::instruction_set::lanewise;
use super::word_instruction_set::{WORD_LANES, WORD_VECTOR_BYTES, WordSimd, Words};

/// The exponent field of an `f32` from 1 to 2.
const EXPONENT_BIAS: i16 = 127;

// SAFETY: each override computes what its default does.
unsafe impl WordSimd for Avx2 {
    type RawWords = __m256i;

    #[inline(always)]
    fn load_words(self, words: Words) -> __m256i {
        // SAFETY: both types are 32 bytes for which every bit pattern is valid.
        unsafe { transmute(words) }
    }

    #[inline(always)]
    fn store_words(self, raw: __m256i) -> Words {
        // SAFETY: both types are 32 bytes for which every bit pattern is valid.
        unsafe { transmute(raw) }
    }

    lanewise! {
        add_words(a, b) => _mm256_add_epi16(a, b);
        sub_words(a, b) => _mm256_sub_epi16(a, b);
        mul_words(a, b) => _mm256_mullo_epi16(a, b);
        mul_high_words(a, b) => _mm256_mulhi_epu16(a, b);
        and_words(a, b) => _mm256_and_si256(a, b);
        min_words(a, b) => _mm256_min_epi16(a, b);
        max_words(a, b) => _mm256_max_epi16(a, b);
        compare_eq_words(a, b) => _mm256_cmpeq_epi16(a, b);
        compare_gt_words(a, b) => _mm256_cmpgt_epi16(a, b);
        select_words(mask, set, clear) => _mm256_blendv_epi8(clear, set, mask);
    }

    #[inline(always)]
    fn words_to_bitmask(self, mask: __m256i) -> u16 {
        // SAFETY: holding `self` proves that the CPU has AVX2.
        unsafe {
            let high = _mm256_extracti128_si256::<1>(mask);
            _mm_movemask_epi8(_mm_packs_epi16(_mm256_castsi256_si128(mask), high)) as u16
        }
    }

    #[inline(always)]
    fn load_word_bytes(self, bytes: &[u8; WORD_VECTOR_BYTES]) -> __m256i {
        // SAFETY: both types are 32 bytes for which every bit pattern is valid.
        unsafe { transmute(*bytes) }
    }

    #[inline(always)]
    fn count_ones_around<const BIT: i32>(self, masks: &[u32; WORD_LANES]) -> [__m256i; 2] {
        // SAFETY: holding `self` proves that the CPU has AVX2, and `masks` is 64 bytes of integers.
        unsafe {
            let [low, high] = transmute::<[u32; WORD_LANES], [__m256i; 2]>(*masks);
            let bits_below = _mm256_set1_epi32((1 << BIT) - 1);
            let highest_zero = extract_exponents(
                _mm256_andnot_si256(low, bits_below),
                _mm256_andnot_si256(high, bits_below),
            );
            let lowest_zero = extract_exponents(
                isolate_lowest_zero(_mm256_srli_epi32::<BIT>(low)),
                isolate_lowest_zero(_mm256_srli_epi32::<BIT>(high)),
            );
            // Where no bit below `BIT` is clear, the exponent is 0. That counts as bit -1.
            let highest_zero = _mm256_max_epi16(highest_zero, _mm256_set1_epi16(EXPONENT_BIAS - 1));
            [
                _mm256_sub_epi16(
                    _mm256_set1_epi16(EXPONENT_BIAS - 1 + BIT as i16),
                    highest_zero,
                ),
                _mm256_sub_epi16(lowest_zero, _mm256_set1_epi16(EXPONENT_BIAS)),
            ]
        }
    }
}

/// Returns `EXPONENT_BIAS` plus the index of the highest set bit of each 32-bit lane, as words.
#[inline]
#[target_feature(enable = "avx2")]
fn extract_exponents(low: __m256i, high: __m256i) -> __m256i {
    let extract = |bits| _mm256_srli_epi32::<23>(_mm256_castps_si256(_mm256_cvtepi32_ps(bits)));
    // Packing works within 128-bit halves.
    _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi32(extract(low), extract(high)))
}

#[inline]
#[target_feature(enable = "avx2")]
fn isolate_lowest_zero(bits: __m256i) -> __m256i {
    _mm256_andnot_si256(bits, _mm256_add_epi32(bits, _mm256_set1_epi32(1)))
}
