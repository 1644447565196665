//! Decodes a block whose uncompressed length is not recorded anywhere.

use super::{BlockError, Decoder};
use crate::pool::allocate_zeroed;

/// Each attempt has this many times the capacity of the previous one.
const GROWTH_FACTOR: usize = 4;
/// Long input gets no more than this many bytes times that factor before it proves to be valid.
const MAX_INITIAL_LEN: usize = 256 << 10;

impl Decoder {
    /// Decodes one whole bitstream into a new vector of at most `max_len` bytes.
    ///
    /// The capacity starts above `known_too_small` and grows only while valid data fills it.
    pub fn decompress_to_vec(
        self,
        compressed: &[u8],
        known_too_small: usize,
        max_len: usize,
    ) -> Result<Vec<u8>, BlockError> {
        let mut capacity = known_too_small.max(compressed.len().clamp(1, MAX_INITIAL_LEN));
        loop {
            capacity = capacity.saturating_mul(GROWTH_FACTOR).min(max_len);
            let mut uncompressed = allocate_zeroed(capacity)?;
            match self.decompress(compressed, &mut uncompressed) {
                Err(BlockError::OutputTooSmall { .. }) if capacity < max_len => {}
                result => {
                    uncompressed.truncate(result?);
                    return Ok(uncompressed);
                }
            }
        }
    }
}
