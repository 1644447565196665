//! The checksums that containers record.

use std::fmt;

/// A type of checksum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Checksum {
    /// lzop's default. It misses some corruptions of short, regular text.
    Adler32,
    /// What we write in lzop files by default, as `lzop --crc32` does.
    Crc32,
    /// The masked CRC-32C of the Snappy framing format. lzop has no flag for it.
    MaskedCrc32c,
}

impl Checksum {
    #[inline]
    pub(super) fn compute(self, bytes: &[u8]) -> u32 {
        match self {
            Self::Adler32 => simd_adler32::adler32(&bytes),
            Self::Crc32 => crc32fast::hash(bytes),
            Self::MaskedCrc32c => {
                (crc32c::crc32c(bytes).rotate_right(15)).wrapping_add(0xa282_ead8)
            }
        }
    }
}

impl fmt::Display for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Adler32 => "Adler-32",
            Self::Crc32 => "CRC-32",
            Self::MaskedCrc32c => "CRC-32C",
        })
    }
}
