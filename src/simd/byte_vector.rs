//! A vector of bytes with operators, so that lane-wise code reads like scalar code.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use super::instruction_set::Simd;
use super::shuffle::{Shuffle, TwoSegments};

/// `S::LANES` unsigned bytes. Arithmetic wraps, and comparisons return masks.
#[derive(Clone, Copy)]
pub(crate) struct ByteVector<S: Simd> {
    simd: S,
    raw: S::Raw,
}

/// A vector, or one byte that is broadcast to every lane.
pub(crate) trait Operand<S: Simd> {
    fn to_raw(self, simd: S) -> S::Raw;
}

impl<S: Simd> Operand<S> for ByteVector<S> {
    #[inline(always)]
    fn to_raw(self, _: S) -> S::Raw {
        self.raw
    }
}

impl<S: Simd> Operand<S> for u8 {
    #[inline(always)]
    fn to_raw(self, simd: S) -> S::Raw {
        simd.splat(self)
    }
}

impl<S: Simd> ByteVector<S> {
    /// Loads the first `S::LANES` bytes of `source`.
    #[inline(always)]
    pub(crate) fn load(simd: S, source: &[u8]) -> Self {
        let source = source[..size_of::<S::Raw>()].as_ptr();
        // SAFETY: `source` points to `S::LANES` bytes, and any bytes are a valid `S::Raw`.
        let raw = unsafe { source.cast::<S::Raw>().read_unaligned() };
        Self { simd, raw }
    }

    #[inline(always)]
    pub(crate) fn splat(simd: S, byte: u8) -> Self {
        Self {
            simd,
            raw: simd.splat(byte),
        }
    }

    /// # Safety
    /// `S::LANES` bytes must be writable at `destination`, which needs no alignment.
    #[inline(always)]
    pub(crate) unsafe fn write(self, destination: *mut u8) {
        // SAFETY: the caller guarantees `S::LANES` bytes at `destination`, the size of `S::Raw`.
        unsafe { destination.cast::<S::Raw>().write_unaligned(self.raw) }
    }

    #[inline(always)]
    pub(crate) fn get_first_lane(self) -> u8 {
        // SAFETY: `raw` is `S::LANES` initialized bytes, of which this reads one.
        unsafe { (&raw const self.raw).cast::<u8>().read() }
    }

    /// Shifts each lane left. The low `bits` bits of the result are unspecified.
    #[inline(always)]
    pub(crate) fn shift_left_unmasked(self, bits: i32) -> Self {
        self.with_raw(self.simd.shift_left(self.raw, bits))
    }

    /// Shifts each lane right. The high `bits` bits of the result are unspecified.
    #[inline(always)]
    pub(crate) fn shift_right_unmasked(self, bits: i32) -> Self {
        self.with_raw(self.simd.shift_right(self.raw, bits))
    }

    #[inline(always)]
    pub(crate) fn min(self, other: impl Operand<S>) -> Self {
        self.with_raw(self.simd.min(self.raw, other.to_raw(self.simd)))
    }

    #[inline(always)]
    pub(crate) fn compare_eq(self, other: impl Operand<S>) -> Self {
        self.with_raw(self.simd.compare_eq(self.raw, other.to_raw(self.simd)))
    }

    #[inline(always)]
    pub(crate) fn compare_le(self, other: impl Operand<S>) -> Self {
        self.with_raw(self.simd.compare_le(self.raw, other.to_raw(self.simd)))
    }

    /// Takes `set` in the lanes of this mask, and `clear` in the others.
    #[inline(always)]
    pub(crate) fn select(self, set: impl Operand<S>, clear: impl Operand<S>) -> Self {
        let simd = self.simd;
        self.with_raw(simd.select(self.raw, set.to_raw(simd), clear.to_raw(simd)))
    }

    /// One bit for each lane of this mask, with the first lane lowest.
    #[inline(always)]
    pub(crate) fn to_bitmask(self) -> u64 {
        self.simd.to_bitmask(self.raw)
    }

    #[inline(always)]
    fn with_raw(self, raw: S::Raw) -> Self {
        Self { raw, ..self }
    }
}

impl<S: Shuffle> ByteVector<S> {
    #[inline(always)]
    pub(crate) fn max(self, other: impl Operand<S>) -> Self {
        self.with_raw(self.simd.max(self.raw, other.to_raw(self.simd)))
    }

    #[inline(always)]
    pub(crate) fn saturating_add(self, other: impl Operand<S>) -> Self {
        self.with_raw(self.simd.saturating_add(self.raw, other.to_raw(self.simd)))
    }

    #[inline(always)]
    pub(crate) fn compare_gt_signed(self, other: impl Operand<S>) -> Self {
        self.with_raw(
            self.simd
                .compare_gt_signed(self.raw, other.to_raw(self.simd)),
        )
    }

    #[inline(always)]
    pub(crate) fn compare_lt_signed(self, other: impl Operand<S>) -> Self {
        self.with_raw(
            self.simd
                .compare_gt_signed(other.to_raw(self.simd), self.raw),
        )
    }

    /// Uses each segment as a table; see [`Shuffle::look_up`].
    #[inline(always)]
    pub(crate) fn look_up(self, indexes: Self) -> Self {
        self.with_raw(self.simd.look_up(self.raw, indexes.raw))
    }

    /// See [`Shuffle::zip`].
    #[inline(always)]
    pub(crate) fn zip<const ELEMENT_LEN: usize>(self, other: impl Operand<S>) -> [Self; 2] {
        let [low, high] = self
            .simd
            .zip::<ELEMENT_LEN>(self.raw, other.to_raw(self.simd));
        [self.with_raw(low), self.with_raw(high)]
    }

    /// See [`Shuffle::schedule_barrier`].
    #[inline(always)]
    pub(crate) fn schedule_barrier(self) -> Self {
        self.with_raw(self.simd.schedule_barrier(self.raw))
    }
}

impl<S: TwoSegments> ByteVector<S> {
    #[inline(always)]
    pub(crate) fn join(simd: S, low: ByteVector<S::Segment>, high: ByteVector<S::Segment>) -> Self {
        Self {
            simd,
            raw: simd.join([low.raw, high.raw]),
        }
    }

    #[inline(always)]
    pub(crate) fn split(self) -> [ByteVector<S::Segment>; 2] {
        let (simd, [low, high]) = (self.simd.to_segment_simd(), self.simd.split(self.raw));
        [
            ByteVector { simd, raw: low },
            ByteVector { simd, raw: high },
        ]
    }
}

macro_rules! operators {
    ($($operator:ident::$method:ident => $operation:ident),+) => {$(
        impl<S: Simd, O: Operand<S>> $operator<O> for ByteVector<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: O) -> Self {
                self.with_raw(self.simd.$operation(self.raw, other.to_raw(self.simd)))
            }
        }
    )+};
}

operators!(
    Add::add => add,
    Sub::sub => sub,
    BitAnd::bitand => and,
    BitOr::bitor => or,
    BitXor::bitxor => xor
);

impl<S: Simd> Not for ByteVector<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ u8::MAX
    }
}

impl<S: Simd> Shl<i32> for ByteVector<S> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, bits: i32) -> Self {
        self.shift_left_unmasked(bits) & (u8::MAX << bits)
    }
}

impl<S: Simd> Shr<i32> for ByteVector<S> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: i32) -> Self {
        self.shift_right_unmasked(bits) & (u8::MAX >> bits)
    }
}
