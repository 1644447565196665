//! AVX2, with BMI1, BMI2, LZCNT and POPCNT.

use std::arch::asm;
use std::arch::x86_64::*;

use super::instruction_set::{Simd, lanewise};
use super::shuffle::{Shuffle, TwoSegments};
use super::sse4::Sse4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Avx2(Sse4);

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let is_supported = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        Sse4::detect().filter(|_| is_supported).map(Self)
    }
}

// SAFETY: `detect` is the only constructor and checks every feature in use; `__m256i` is 32 bytes.
unsafe impl Simd for Avx2 {
    type Raw = __m256i;

    const LANES: usize = 32;

    #[inline(always)]
    fn run_with_features<R>(self, callback: impl FnOnce() -> R) -> R {
        #[inline(never)]
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn run_callback<R>(callback: impl FnOnce() -> R) -> R {
            callback()
        }
        // SAFETY: `detect` found these features.
        unsafe { run_callback(callback) }
    }

    lanewise! {
        add(a, b) => _mm256_add_epi8(a, b);
        sub(a, b) => _mm256_sub_epi8(a, b);
        and(a, b) => _mm256_and_si256(a, b);
        or(a, b) => _mm256_or_si256(a, b);
        xor(a, b) => _mm256_xor_si256(a, b);
        min(a, b) => _mm256_min_epu8(a, b);
        compare_eq(a, b) => _mm256_cmpeq_epi8(a, b);
        compare_le(a, b) => _mm256_cmpeq_epi8(_mm256_min_epu8(a, b), a);
        select(mask, set, clear) => _mm256_blendv_epi8(clear, set, mask);
        shift_left(a; bits) => _mm256_sll_epi16(a, _mm_cvtsi32_si128(bits));
        shift_right(a; bits) => _mm256_srl_epi16(a, _mm_cvtsi32_si128(bits));
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> __m256i {
        // SAFETY: holding `self` proves that the CPU has AVX2.
        unsafe { _mm256_set1_epi8(byte as i8) }
    }

    #[inline(always)]
    fn to_bitmask(self, mask: __m256i) -> u64 {
        // SAFETY: holding `self` proves that the CPU has AVX2.
        u64::from(unsafe { _mm256_movemask_epi8(mask) } as u32)
    }
}

// SAFETY: each method is the instruction that the trait describes.
unsafe impl Shuffle for Avx2 {
    lanewise! {
        max(a, b) => _mm256_max_epu8(a, b);
        saturating_add(a, b) => _mm256_adds_epu8(a, b);
        compare_gt_signed(a, b) => _mm256_cmpgt_epi8(a, b);
        look_up(table, indexes) => _mm256_shuffle_epi8(table, indexes);
        schedule_barrier(a) => pass_through_register(a);
    }

    #[inline(always)]
    fn zip<const ELEMENT_LEN: usize>(self, a: __m256i, b: __m256i) -> [__m256i; 2] {
        // SAFETY: holding `self` proves that the CPU has AVX2.
        unsafe {
            match ELEMENT_LEN {
                1 => [_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b)],
                2 => [_mm256_unpacklo_epi16(a, b), _mm256_unpackhi_epi16(a, b)],
                4 => [_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b)],
                _ => [_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b)],
            }
        }
    }
}

/// The register class `ymm_reg` is available only in a function with the feature enabled.
#[inline]
#[target_feature(enable = "avx")]
fn pass_through_register(mut a: __m256i) -> __m256i {
    // SAFETY: the template is a comment, so it accesses no memory and leaves `a` unchanged.
    unsafe { asm!("/* {0} */", inout(ymm_reg) a, options(nomem, nostack, preserves_flags)) };
    a
}

// SAFETY: `__m256i` has 32 lanes, of which the low 128 bits are the first segment.
unsafe impl TwoSegments for Avx2 {
    type Segment = Sse4;

    #[inline(always)]
    fn to_segment_simd(self) -> Sse4 {
        self.0
    }

    #[inline(always)]
    fn split(self, a: __m256i) -> [__m128i; 2] {
        // SAFETY: holding `self` proves that the CPU has AVX2.
        unsafe { [_mm256_castsi256_si128(a), _mm256_extracti128_si256::<1>(a)] }
    }

    #[inline(always)]
    fn join(self, [low, high]: [__m128i; 2]) -> __m256i {
        // SAFETY: holding `self` proves that the CPU has AVX2.
        unsafe { _mm256_set_m128i(high, low) }
    }
}
