//! Byte shuffles, which only some instruction sets provide.

use super::instruction_set::Simd;

/// The length of a **segment**: the part of a vector within which a shuffle moves bytes.
pub(crate) const SEGMENT_LEN: usize = 16;

/// An instruction set with a byte shuffle. Each operation treats every segment separately.
///
/// # Safety
/// Each method computes what it documents: kernels derive pointer offsets from the results.
pub(crate) unsafe trait Shuffle: Simd {
    fn max(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn saturating_add(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn compare_gt_signed(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;

    /// Each lane is 0 if its index has bit 7 set, and else `table[index % 16]`.
    fn look_up(self, table: Self::Raw, indexes: Self::Raw) -> Self::Raw;

    /// Interleaves the elements of `ELEMENT_LEN` bytes, 1, 2, 4 or 8, starting with that of `a`.
    /// The first result has the low 8 bytes of each segment, and the second the high 8.
    fn zip<const ELEMENT_LEN: usize>(self, a: Self::Raw, b: Self::Raw) -> [Self::Raw; 2];

    /// Returns `a`. The compiler cannot move its computation past the next such barrier.
    fn schedule_barrier(self, a: Self::Raw) -> Self::Raw;
}

/// An instruction set with vectors of two segments, in one register or two.
///
/// # Safety
/// `LANES` is 32, `Segment::LANES` is 16, and the first segment has the lower lanes.
pub(crate) unsafe trait TwoSegments: Shuffle {
    type Segment: Shuffle;

    fn to_segment_simd(self) -> Self::Segment;
    fn split(self, a: Self::Raw) -> [<Self::Segment as Simd>::Raw; 2];
    fn join(self, segments: [<Self::Segment as Simd>::Raw; 2]) -> Self::Raw;
}

/// Repeats `pattern` across two segments. Call it in a constant: the optimizer does not always fold
/// such a loop.
pub(crate) const fn make_table<const N: usize>(pattern: [u8; N]) -> [u8; 2 * SEGMENT_LEN] {
    let mut table = [0; _];
    let mut lane = 0;
    while lane < table.len() {
        table[lane] = pattern[lane % N];
        lane += 1;
    }
    table
}
