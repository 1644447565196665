//! The portable tier in scalar Rust, for every CPU but x86-64.

use std::array::from_fn;

use super::instruction_set::Simd;

type Lanes = [u8; Portable::LANES];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Portable;

macro_rules! scalar_lanewise {
    ($($name:ident($($operand:ident),+ $(; $count:ident)?) => $body:expr;)+) => {$(
        #[inline(always)]
        fn $name(self, $($operand: Lanes),+ $(, $count: i32)?) -> Lanes {
            from_fn(|lane| {
                $(let $operand = $operand[lane];)+
                $body
            })
        }
    )+};
}

// SAFETY: the methods are scalar Rust, and `Lanes` is an array of 16 bytes.
unsafe impl Simd for Portable {
    type Raw = Lanes;

    const LANES: usize = 16;

    #[inline(never)]
    fn run_with_features<R>(self, callback: impl FnOnce() -> R) -> R {
        callback()
    }

    scalar_lanewise! {
        add(a, b) => a.wrapping_add(b);
        sub(a, b) => a.wrapping_sub(b);
        and(a, b) => a & b;
        or(a, b) => a | b;
        xor(a, b) => a ^ b;
        min(a, b) => a.min(b);
        compare_eq(a, b) => u8::from(a == b).wrapping_neg();
        compare_le(a, b) => u8::from(a <= b).wrapping_neg();
        select(mask, set, clear) => mask & set | !mask & clear;
        shift_left(a; bits) => a << bits;
        shift_right(a; bits) => a >> bits;
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> Lanes {
        [byte; Self::LANES]
    }

    #[inline(always)]
    fn to_bitmask(self, mask: Lanes) -> u64 {
        let lanes = mask.iter().rev();
        lanes.fold(0, |bits, lane| bits << 1 | u64::from(lane & 1))
    }
}
