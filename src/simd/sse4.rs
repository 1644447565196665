//! SSSE3, SSE4.1 and POPCNT, which x86-64 CPUs and virtual machines without AVX2 mostly have.

use std::arch::asm;
use std::arch::x86_64::*;

use super::instruction_set::{Simd, lanewise};
use super::portable::Portable;
use super::shuffle::Shuffle;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Sse4(());

impl Sse4 {
    pub(super) fn detect() -> Option<Self> {
        let is_supported = is_x86_feature_detected!("ssse3")
            && is_x86_feature_detected!("sse4.1")
            && is_x86_feature_detected!("popcnt");
        is_supported.then_some(Self(()))
    }
}

macro_rules! forward_to_sse2 {
    ($($name:ident($($parameter:ident: $type:ty),+) -> $result:ty;)+) => {$(
        #[inline(always)]
        fn $name(self, $($parameter: $type),+) -> $result {
            Portable.$name($($parameter),+)
        }
    )+};
}

// SAFETY: `detect` is the only constructor and checks every feature in use; `__m128i` is 16 bytes.
unsafe impl Simd for Sse4 {
    type Raw = __m128i;

    const LANES: usize = 16;

    #[inline(always)]
    fn run_with_features<R>(self, callback: impl FnOnce() -> R) -> R {
        #[inline(never)]
        #[target_feature(enable = "ssse3,sse4.1,popcnt")]
        fn run_callback<R>(callback: impl FnOnce() -> R) -> R {
            callback()
        }
        // SAFETY: `detect` found these features.
        unsafe { run_callback(callback) }
    }

    forward_to_sse2! {
        splat(byte: u8) -> __m128i;
        add(a: __m128i, b: __m128i) -> __m128i;
        sub(a: __m128i, b: __m128i) -> __m128i;
        and(a: __m128i, b: __m128i) -> __m128i;
        or(a: __m128i, b: __m128i) -> __m128i;
        xor(a: __m128i, b: __m128i) -> __m128i;
        min(a: __m128i, b: __m128i) -> __m128i;
        compare_eq(a: __m128i, b: __m128i) -> __m128i;
        compare_le(a: __m128i, b: __m128i) -> __m128i;
        shift_left(a: __m128i, bits: i32) -> __m128i;
        shift_right(a: __m128i, bits: i32) -> __m128i;
        to_bitmask(mask: __m128i) -> u64;
    }

    lanewise! {
        select(mask, set, clear) => _mm_blendv_epi8(clear, set, mask);
    }
}

// SAFETY: each method is the instruction that the trait describes.
unsafe impl Shuffle for Sse4 {
    lanewise! {
        max(a, b) => _mm_max_epu8(a, b);
        saturating_add(a, b) => _mm_adds_epu8(a, b);
        compare_gt_signed(a, b) => _mm_cmpgt_epi8(a, b);
        look_up(table, indexes) => _mm_shuffle_epi8(table, indexes);
    }

    #[inline(always)]
    fn zip<const ELEMENT_LEN: usize>(self, a: __m128i, b: __m128i) -> [__m128i; 2] {
        // SAFETY: every x86-64 CPU has SSE2.
        unsafe {
            match ELEMENT_LEN {
                1 => [_mm_unpacklo_epi8(a, b), _mm_unpackhi_epi8(a, b)],
                2 => [_mm_unpacklo_epi16(a, b), _mm_unpackhi_epi16(a, b)],
                4 => [_mm_unpacklo_epi32(a, b), _mm_unpackhi_epi32(a, b)],
                _ => [_mm_unpacklo_epi64(a, b), _mm_unpackhi_epi64(a, b)],
            }
        }
    }

    #[inline(always)]
    fn schedule_barrier(self, mut a: __m128i) -> __m128i {
        // SAFETY: the template is a comment, so it accesses no memory and leaves `a` unchanged.
        unsafe { asm!("/* {0} */", inout(xmm_reg) a, options(nomem, nostack, preserves_flags)) };
        a
    }
}
