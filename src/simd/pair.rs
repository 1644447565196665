//! Vectors of 32 bytes on an instruction set with 16-byte registers.

use super::instruction_set::Simd;
use super::shuffle::{SEGMENT_LEN, Shuffle, TwoSegments};

/// Applies each operation of `S` to two registers.
#[derive(Clone, Copy)]
pub(super) struct Pair<S>(S);

impl<S: Shuffle> Pair<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        const { assert!(S::LANES == SEGMENT_LEN) };
        Self(simd)
    }
}

macro_rules! pairwise {
    ($($name:ident($($operand:ident),+ $(; $count:ident)?);)+) => {$(
        #[inline(always)]
        fn $name(self, $($operand: Self::Raw),+ $(, $count: i32)?) -> Self::Raw {
            [
                self.0.$name($($operand[0]),+ $(, $count)?),
                self.0.$name($($operand[1]),+ $(, $count)?),
            ]
        }
    )+};
}

// SAFETY: the value of `S` proves the CPU features, and `new` asserts that `S::Raw` is 16 bytes.
unsafe impl<S: Shuffle> Simd for Pair<S> {
    type Raw = [S::Raw; 2];

    const LANES: usize = 2 * SEGMENT_LEN;

    #[inline(always)]
    fn run_with_features<R>(self, callback: impl FnOnce() -> R) -> R {
        self.0.run_with_features(callback)
    }

    pairwise! {
        add(a, b);
        sub(a, b);
        and(a, b);
        or(a, b);
        xor(a, b);
        min(a, b);
        compare_eq(a, b);
        compare_le(a, b);
        select(mask, set, clear);
        shift_left(a; bits);
        shift_right(a; bits);
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> Self::Raw {
        [self.0.splat(byte); 2]
    }

    #[inline(always)]
    fn to_bitmask(self, [low, high]: Self::Raw) -> u64 {
        self.0.to_bitmask(low) | self.0.to_bitmask(high) << SEGMENT_LEN
    }
}

// SAFETY: each register is one segment, to which `S` applies the operation.
unsafe impl<S: Shuffle> Shuffle for Pair<S> {
    pairwise! {
        max(a, b);
        saturating_add(a, b);
        compare_gt_signed(a, b);
        look_up(table, indexes);
        schedule_barrier(a);
    }

    #[inline(always)]
    fn zip<const ELEMENT_LEN: usize>(self, a: Self::Raw, b: Self::Raw) -> [Self::Raw; 2] {
        let first = self.0.zip::<ELEMENT_LEN>(a[0], b[0]);
        let second = self.0.zip::<ELEMENT_LEN>(a[1], b[1]);
        [[first[0], second[0]], [first[1], second[1]]]
    }
}

// SAFETY: `new` asserts that `S::LANES` is 16, and an array has its first element lowest.
unsafe impl<S: Shuffle> TwoSegments for Pair<S> {
    type Segment = S;

    #[inline(always)]
    fn to_segment_simd(self) -> S {
        self.0
    }

    #[inline(always)]
    fn split(self, a: Self::Raw) -> Self::Raw {
        a
    }

    #[inline(always)]
    fn join(self, segments: Self::Raw) -> Self::Raw {
        segments
    }
}
