//! AVX-512, from Ice Lake and Zen 4 on.
//!
//! Masks are vectors here as on the other tiers; the compiler keeps them in mask registers.

use std::arch::x86_64::*;

use super::avx2::Avx2;
use super::instruction_set::{Simd, lanewise};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Avx512(pub(super) Avx2);

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        // Requiring VBMI2 excludes the early CPUs that reduce their clock for 512-bit registers.
        let is_supported = is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2");
        Avx2::detect().filter(|_| is_supported).map(Self)
    }
}

// SAFETY: `detect` is the only constructor and checks every feature in use; `__m512i` is 64 bytes.
unsafe impl Simd for Avx512 {
    type Raw = __m512i;

    const LANES: usize = 64;

    #[inline(always)]
    fn run_with_features<R>(self, callback: impl FnOnce() -> R) -> R {
        #[inline(never)]
        #[target_feature(
            enable = "avx512bw,avx512vl,avx512vbmi,avx512vbmi2,bmi1,bmi2,lzcnt,popcnt"
        )]
        fn run_callback<R>(callback: impl FnOnce() -> R) -> R {
            callback()
        }
        // SAFETY: `detect` found these features.
        unsafe { run_callback(callback) }
    }

    lanewise! {
        add(a, b) => _mm512_add_epi8(a, b);
        sub(a, b) => _mm512_sub_epi8(a, b);
        and(a, b) => _mm512_and_si512(a, b);
        or(a, b) => _mm512_or_si512(a, b);
        xor(a, b) => _mm512_xor_si512(a, b);
        min(a, b) => _mm512_min_epu8(a, b);
        compare_eq(a, b) => _mm512_movm_epi8(_mm512_cmpeq_epi8_mask(a, b));
        compare_le(a, b) => _mm512_movm_epi8(_mm512_cmple_epu8_mask(a, b));
        select(mask, set, clear) => _mm512_mask_blend_epi8(_mm512_movepi8_mask(mask), clear, set);
        shift_left(a; bits) => _mm512_sll_epi16(a, _mm_cvtsi32_si128(bits));
        shift_right(a; bits) => _mm512_srl_epi16(a, _mm_cvtsi32_si128(bits));
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> __m512i {
        // SAFETY: holding `self` proves that the CPU has AVX-512.
        unsafe { _mm512_set1_epi8(byte as i8) }
    }

    #[inline(always)]
    fn to_bitmask(self, mask: __m512i) -> u64 {
        // SAFETY: holding `self` proves that the CPU has AVX-512.
        unsafe { _mm512_movepi8_mask(mask) }
    }
}
