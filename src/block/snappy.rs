//! The raw Snappy bitstream.

use std::cell::RefCell;
use std::mem::ManuallyDrop;

use snap::raw::Encoder;

use super::output::copy_to_output;
use crate::kernel::decode::{self, decode};
use crate::kernel::encode::encode;
use crate::kernel::high_ratio::{self, Level};
use crate::kernel::{BlockError, Snappy};
use crate::simd::Tier;

/// Up to this length the `snap` crate's encoder is faster than the kernel, whose setup takes
/// longer.
const MAX_SHORT_INPUT_LEN: usize = 1024;

thread_local! {
    /// A destructor would keep the shared library mapped. None is needed: the encoder allocates only
    /// for inputs over `MAX_SHORT_INPUT_LEN` bytes.
    static SHORT_ENCODER: RefCell<ManuallyDrop<Encoder>> =
        RefCell::new(ManuallyDrop::new(Encoder::new()));
}

/// Returns the maximum compressed length of `uncompressed_len` bytes.
pub const fn max_packed_len(uncompressed_len: usize) -> usize {
    32 + uncompressed_len + uncompressed_len / 6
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
    if uncompressed.len() <= MAX_SHORT_INPUT_LEN {
        return compress_short(uncompressed, compressed);
    }
    check_input_len(uncompressed.len())?;
    encode::<Snappy>(tier, uncompressed, compressed)
}

/// [`compress`] at a `level` from 1 to 9. Levels up to 6 are `compress` itself; 7 to 9 are slower,
/// write less, and allocate up to 2 MiB for the call. Every Snappy decoder reads the result.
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
    let Some(level) = Level::for_snappy(level)? else {
        return compress_on(tier, uncompressed, compressed);
    };
    check_input_len(uncompressed.len())?;
    high_ratio::encode::<Snappy>(tier, level, uncompressed, compressed)
}

/// Whether `level` selects the encoder of [`compress`].
pub(crate) fn is_fast_level(level: u8) -> bool {
    matches!(Level::for_snappy(level), Ok(None))
}

fn check_input_len(uncompressed_len: usize) -> Result<(), BlockError> {
    match u32::try_from(uncompressed_len) {
        Ok(_) => Ok(()),
        Err(_) => Err(BlockError::InputTooLong { uncompressed_len }),
    }
}

fn compress_short(uncompressed: &[u8], compressed: &mut [u8]) -> Result<usize, BlockError> {
    // Creating an encoder takes as long as compressing 30 bytes.
    match SHORT_ENCODER.with_borrow_mut(|encoder| encoder.compress(uncompressed, compressed)) {
        Ok(len) => Ok(len),
        Err(_) => compress_short_via_buffer(uncompressed, compressed),
    }
}

/// The crate rejects a capacity under `max_packed_len`, even when the result would fit.
#[cold]
fn compress_short_via_buffer(
    uncompressed: &[u8],
    compressed: &mut [u8],
) -> Result<usize, BlockError> {
    let mut buffer = [0; max_packed_len(MAX_SHORT_INPUT_LEN)];
    let len = Encoder::new().compress(uncompressed, &mut buffer);
    copy_to_output(
        &buffer[..len.expect("the buffer has max_packed_len bytes")],
        compressed,
    )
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
    decode::<Snappy>(tier, compressed, uncompressed)
}

/// Returns the uncompressed length that a bitstream declares in its first bytes.
pub fn plain_len(compressed: &[u8]) -> Result<usize, BlockError> {
    decode::snappy::get_uncompressed_len(compressed)
}

/// Checks a bitstream without decoding it. A proper prefix of a valid one returns `Truncated`.
pub fn validate(compressed: &[u8]) -> Result<(), BlockError> {
    decode::snappy::validate(compressed)
}
