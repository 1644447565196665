//! The portable tier on x86-64, where every CPU has SSE2.

use std::arch::x86_64::*;

use super::instruction_set::{Simd, lanewise};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Portable;

// SAFETY: every x86-64 CPU has SSE2, and `__m128i` is 16 bytes.
unsafe impl Simd for Portable {
    type Raw = __m128i;

    const LANES: usize = 16;

    #[inline(never)]
    fn run_with_features<R>(self, callback: impl FnOnce() -> R) -> R {
        callback()
    }

    lanewise! {
        add(a, b) => _mm_add_epi8(a, b);
        sub(a, b) => _mm_sub_epi8(a, b);
        and(a, b) => _mm_and_si128(a, b);
        or(a, b) => _mm_or_si128(a, b);
        xor(a, b) => _mm_xor_si128(a, b);
        min(a, b) => _mm_min_epu8(a, b);
        compare_eq(a, b) => _mm_cmpeq_epi8(a, b);
        compare_le(a, b) => _mm_cmpeq_epi8(_mm_min_epu8(a, b), a);
        select(mask, set, clear) => {
            _mm_or_si128(_mm_and_si128(mask, set), _mm_andnot_si128(mask, clear))
        };
        shift_left(a; bits) => _mm_sll_epi16(a, _mm_cvtsi32_si128(bits));
        shift_right(a; bits) => _mm_srl_epi16(a, _mm_cvtsi32_si128(bits));
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> __m128i {
        // SAFETY: every x86-64 CPU has SSE2.
        unsafe { _mm_set1_epi8(byte as i8) }
    }

    #[inline(always)]
    fn to_bitmask(self, mask: __m128i) -> u64 {
        // SAFETY: every x86-64 CPU has SSE2.
        u64::from(unsafe { _mm_movemask_epi8(mask) } as u16)
    }
}
