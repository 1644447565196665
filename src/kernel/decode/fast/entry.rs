//! One copy, packed into four bytes.

/// A copy of up to 255 bytes from the output or from the input.
///
/// | Bits | Field | Match | Literals |
/// |---|---|---|---|
/// | 0 to 7 | length | | |
/// | 8 to 23 | source | `!distance` | their offset in the span, minus 1 |
/// | 24 to 31 | class, if fast | `0xff` | 0 |
/// | | class, if slow | odd, `0x81` to `0xfd` | even, `0x80` to `0xfe` |
///
/// An entry is **fast** if one copy of the executor's width performs it: its length is at most that
/// width, and at most its distance. Its upper 24 bits are then a signed offset from the output
/// position or from the start of the span. In a **slow** entry they are less than any valid offset,
/// so the comparison that checks the distance also detects slow entries.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Entry(pub(super) i32);

impl Entry {
    pub(super) const MAX_LEN: usize = u8::MAX as usize;
    pub(super) const MAX_DISTANCE: usize = u16::MAX as usize;

    pub(super) const FAST_MATCH_CLASS: u8 = 0xff;
    pub(super) const SLOW_LITERAL_CLASS: u8 = 0x80;
    const SLOW_MATCH_CLASS: u8 = 0x81;

    /// Fast literals of length 0.
    pub(super) const EMPTY: Self = Self(0);

    #[inline(always)]
    pub(super) fn new_slow_match(distance: usize, len: usize) -> Self {
        Self::pack(Self::SLOW_MATCH_CLASS, !distance as u16, len)
    }

    /// `offset` is at least 1, since a header precedes all literals of a span.
    #[inline(always)]
    pub(super) fn new_slow_literals(offset: usize, len: usize) -> Self {
        Self::pack(Self::SLOW_LITERAL_CLASS, (offset - 1) as u16, len)
    }

    #[inline(always)]
    pub(super) const fn pack(class: u8, source_field: u16, len: usize) -> Self {
        Self((class as i32) << 24 | (source_field as i32) << 8 | len as i32)
    }

    #[inline(always)]
    pub(super) fn len(self) -> usize {
        usize::from(self.0 as u8)
    }

    #[inline(always)]
    pub(super) fn is_literal(self) -> bool {
        self.0 & 1 << 24 == 0
    }

    /// The offset of the source minus 1, from the output position or from the start of the span.
    #[inline(always)]
    pub(super) fn get_offset(self) -> isize {
        (self.0 << 7 >> 15) as isize
    }

    #[inline(always)]
    pub(super) fn get_source_field(self) -> u16 {
        (self.0 >> 8) as u16
    }

    /// The distance, if this is a match.
    #[inline(always)]
    pub(super) fn get_distance(self) -> usize {
        usize::from(!self.get_source_field())
    }

    /// The length of literals, and 0 for a match.
    #[inline(always)]
    pub(super) fn get_literal_len(self) -> usize {
        if self.is_literal() { self.len() } else { 0 }
    }
}
