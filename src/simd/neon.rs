//! NEON, which every aarch64 CPU has.

use std::arch::aarch64::*;
use std::arch::asm;

use super::instruction_set::{MAX_VECTOR_BYTES, Simd, lanewise};
use super::shuffle::Shuffle;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Neon;

impl Neon {
    /// Keeps a different bit in each of eight adjacent lanes, so that their sum is a bitmask.
    #[inline(always)]
    fn apply_bit_weights(self, mask: uint8x16_t) -> uint8x16_t {
        // SAFETY: every aarch64 CPU has NEON.
        let weights = unsafe { vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201)) };
        self.and(mask, weights)
    }
}

// SAFETY: every aarch64 CPU has NEON, and `uint8x16_t` is 16 bytes.
unsafe impl Simd for Neon {
    type Raw = uint8x16_t;

    const LANES: usize = 16;

    #[inline(never)]
    fn run_with_features<R>(self, callback: impl FnOnce() -> R) -> R {
        callback()
    }

    lanewise! {
        add(a, b) => vaddq_u8(a, b);
        sub(a, b) => vsubq_u8(a, b);
        and(a, b) => vandq_u8(a, b);
        or(a, b) => vorrq_u8(a, b);
        xor(a, b) => veorq_u8(a, b);
        min(a, b) => vminq_u8(a, b);
        compare_eq(a, b) => vceqq_u8(a, b);
        compare_le(a, b) => vcleq_u8(a, b);
        select(mask, set, clear) => vbslq_u8(mask, set, clear);
        shift_left(a; bits) => vshlq_u8(a, vdupq_n_s8(bits as i8));
        shift_right(a; bits) => vshlq_u8(a, vdupq_n_s8(-bits as i8));
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> uint8x16_t {
        // SAFETY: every aarch64 CPU has NEON.
        unsafe { vdupq_n_u8(byte) }
    }

    #[inline(always)]
    fn to_bitmask(self, mask: uint8x16_t) -> u64 {
        let mut sums = self.apply_bit_weights(mask);
        // SAFETY: every aarch64 CPU has NEON.
        unsafe {
            for _ in 0..3 {
                sums = vpaddq_u8(sums, sums);
            }
            u64::from(vgetq_lane_u16::<0>(vreinterpretq_u16_u8(sums)))
        }
    }

    /// Reduces four masks at once, which shares the additions and the move to a scalar register.
    #[inline(always)]
    fn compute_mismatch_mask(self, a: &[u8; MAX_VECTOR_BYTES], b: &[u8; MAX_VECTOR_BYTES]) -> u64 {
        // SAFETY: every aarch64 CPU has NEON, and the loads read the 64 bytes of `a` and of `b`.
        unsafe {
            let (a, b) = (vld1q_u8_x4(a.as_ptr()), vld1q_u8_x4(b.as_ptr()));
            let compare_weighted = |a, b| self.apply_bit_weights(vceqq_u8(a, b));
            let sums = vpaddq_u8(
                vpaddq_u8(compare_weighted(a.0, b.0), compare_weighted(a.1, b.1)),
                vpaddq_u8(compare_weighted(a.2, b.2), compare_weighted(a.3, b.3)),
            );
            !vgetq_lane_u64::<0>(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)))
        }
    }
}

// SAFETY: each method is the instruction that the trait describes. `vqtbl1q_u8` returns 0 for an
// index of 16 or more, so `look_up` clears bits 4 to 6 first.
unsafe impl Shuffle for Neon {
    lanewise! {
        max(a, b) => vmaxq_u8(a, b);
        saturating_add(a, b) => vqaddq_u8(a, b);
        compare_gt_signed(a, b) => vcgtq_s8(vreinterpretq_s8_u8(a), vreinterpretq_s8_u8(b));
        look_up(table, indexes) => vqtbl1q_u8(table, vandq_u8(indexes, vdupq_n_u8(0x8f)));
    }

    #[inline(always)]
    fn zip<const ELEMENT_LEN: usize>(self, a: uint8x16_t, b: uint8x16_t) -> [uint8x16_t; 2] {
        macro_rules! zip_as {
            ($from_bytes:ident, $zip_low:ident, $zip_high:ident, $to_bytes:ident) => {{
                let (a, b) = ($from_bytes(a), $from_bytes(b));
                [$to_bytes($zip_low(a, b)), $to_bytes($zip_high(a, b))]
            }};
        }
        // SAFETY: every aarch64 CPU has NEON.
        unsafe {
            match ELEMENT_LEN {
                1 => [vzip1q_u8(a, b), vzip2q_u8(a, b)],
                2 => zip_as!(
                    vreinterpretq_u16_u8,
                    vzip1q_u16,
                    vzip2q_u16,
                    vreinterpretq_u8_u16
                ),
                4 => zip_as!(
                    vreinterpretq_u32_u8,
                    vzip1q_u32,
                    vzip2q_u32,
                    vreinterpretq_u8_u32
                ),
                _ => zip_as!(
                    vreinterpretq_u64_u8,
                    vzip1q_u64,
                    vzip2q_u64,
                    vreinterpretq_u8_u64
                ),
            }
        }
    }

    #[inline(always)]
    fn schedule_barrier(self, mut a: uint8x16_t) -> uint8x16_t {
        // SAFETY: the template is a comment, so it accesses no memory and leaves `a` unchanged.
        unsafe { asm!("/* {0:v} */", inout(vreg) a, options(nomem, nostack, preserves_flags)) };
        a
    }
}
