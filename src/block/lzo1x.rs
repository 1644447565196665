//! The LZO1X bitstream.

use crate::kernel::decode::decode;
use crate::kernel::encode::encode;
use crate::kernel::high_ratio::{self, Level};
use crate::kernel::{BlockError, Lzo1x};
use crate::simd::Tier;

/// Returns the maximum compressed length of `uncompressed_len` bytes.
pub fn max_packed_len(uncompressed_len: usize) -> usize {
    uncompressed_len + uncompressed_len / 16 + 67
}

/// Compresses `uncompressed` and returns the compressed length. Any byte may be written.
pub fn compress(uncompressed: &[u8], compressed: &mut [u8]) -> Result<usize, BlockError> {
    compress_on(Tier::current(), uncompressed, compressed)
}

/// [`compress`] on `tier`.
pub fn compress_on(
    tier: Tier,
    uncompressed: &[u8],
    compressed: &mut [u8],
) -> Result<usize, BlockError> {
    encode::<Lzo1x>(tier, uncompressed, compressed)
}

/// [`compress`] with LZO1X-999, which is slower and writes less. `level` is from 1 to 9.
///
/// Allocates up to 2 MiB for the call. Needs the Cargo feature `lzo1x-999`.
pub fn compress_with_level(
    uncompressed: &[u8],
    compressed: &mut [u8],
    level: u8,
) -> Result<usize, BlockError> {
    compress_with_level_on(Tier::current(), uncompressed, compressed, level)
}

/// [`compress_with_level`] on `tier`.
pub fn compress_with_level_on(
    tier: Tier,
    uncompressed: &[u8],
    compressed: &mut [u8],
    level: u8,
) -> Result<usize, BlockError> {
    if !cfg!(feature = "lzo1x-999") {
        return Err(BlockError::NoLzo1x999);
    }
    high_ratio::encode::<Lzo1x>(tier, Level::for_lzo1x(level)?, uncompressed, compressed)
}

/// Decodes one whole bitstream and returns its uncompressed length. Writes nothing past it.
pub fn decompress(compressed: &[u8], uncompressed: &mut [u8]) -> Result<usize, BlockError> {
    decompress_on(Tier::current(), compressed, uncompressed)
}

/// [`decompress`] on `tier`.
pub fn decompress_on(
    tier: Tier,
    compressed: &[u8],
    uncompressed: &mut [u8],
) -> Result<usize, BlockError> {
    decode::<Lzo1x>(tier, compressed, uncompressed)
}
