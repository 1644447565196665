//! What a member's header says about its blocks.

use crate::format::checksum::Checksum;

const FLAG_ADLER32: u16 = 0x1;
const FLAG_CRC32: u16 = 0x100;
/// The flag for a checksum of the compressed data is the next higher bit.
const COMPRESSED_FLAG_SHIFT: u32 = 1;
const CHECKSUM_FLAGS: u16 = 0x303;
const FILTER_SHIFT: u32 = 10;
const FILTER_MASK: u16 = 0x1f;
const NO_FLAGS: u16 = 1 << 15;
const EITHER_CHECKSUM: u16 = 1 << 2;

/// All that a parser must remember of a header: the checksums in each block, the filter, and
/// whether the member may end without a marker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout(pub(super) u16);

impl Layout {
    /// For blocks whose header is absent or corrupt: one checksum, CRC-32 or Adler-32.
    pub const HEADERLESS: Self = Self(FLAG_CRC32).with_either_checksum();
    /// No flags at all: what hadoop-lzo writes.
    pub const NO_FLAGS: Self = Self::new(0, 0);

    pub(in crate::format) const fn new(flags: u32, filter: u8) -> Self {
        let no_flags = if flags == 0 { NO_FLAGS } else { 0 };
        Self(flags as u16 & CHECKSUM_FLAGS | (filter as u16) << FILTER_SHIFT | no_flags)
    }

    /// The layout of blocks that have only `checksum`, of their uncompressed data.
    pub fn from_checksum(checksum: Option<Checksum>) -> Self {
        Self(match checksum {
            Some(Checksum::Adler32) => FLAG_ADLER32,
            Some(Checksum::Crc32) => FLAG_CRC32,
            Some(Checksum::MaskedCrc32c) | None => 0,
        })
    }

    /// The same layout, except that a block's single checksum may be of either type.
    pub(in crate::format) const fn with_either_checksum(self) -> Self {
        match self.0 & CHECKSUM_FLAGS {
            FLAG_ADLER32 | FLAG_CRC32 => Self(self.0 | EITHER_CHECKSUM),
            _ => self,
        }
    }

    pub(super) fn accepts_either_checksum(self) -> bool {
        self.0 & EITHER_CHECKSUM != 0
    }

    /// The header's four checksum flags, in their bit positions.
    pub fn checksum_flags(self) -> u32 {
        u32::from(self.0 & CHECKSUM_FLAGS)
    }

    /// The checksums of each block's uncompressed data, in file order.
    pub fn uncompressed_checksums(self) -> impl Iterator<Item = Checksum> {
        list_checksums(self.0)
    }

    /// The checksums of each compressed block's payload, in file order.
    pub fn compressed_checksums(self) -> impl Iterator<Item = Checksum> {
        list_checksums(self.0 >> COMPRESSED_FLAG_SHIFT)
    }

    /// The distance of the delta filter, or 0 for none.
    pub fn filter(self) -> usize {
        usize::from(self.0 >> FILTER_SHIFT & FILTER_MASK)
    }

    /// hadoop-lzo writes no flags and leaves no trace of `finish()`, so its members may end after
    /// any block.
    pub(in crate::format) fn may_end_anywhere(self) -> bool {
        self.0 & NO_FLAGS != 0
    }
}

#[inline]
fn list_checksums(flags: u16) -> impl Iterator<Item = Checksum> {
    [
        (FLAG_ADLER32, Checksum::Adler32),
        (FLAG_CRC32, Checksum::Crc32),
    ]
    .into_iter()
    .filter_map(move |(flag, checksum)| (flags & flag != 0).then_some(checksum))
}
