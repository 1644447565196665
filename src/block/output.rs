//! Output of the encoders that cannot write into a caller's buffer.

use crate::kernel::BlockError;

/// Copies `bitstream` from a temporary buffer to `compressed`, and returns its length.
pub(crate) fn copy_to_output(bitstream: &[u8], compressed: &mut [u8]) -> Result<usize, BlockError> {
    let capacity = compressed.len();
    compressed
        .get_mut(..bitstream.len())
        .ok_or(BlockError::OutputTooSmall { capacity })?
        .copy_from_slice(bitstream);
    Ok(bitstream.len())
}
