//! A match, and its extension over the following bytes.

use crate::simd::{MAX_VECTOR_BYTES, Simd};

/// The input bytes in `start..end` repeat those `distance` bytes before them.
#[derive(Clone, Copy)]
pub(super) struct Match {
    pub(super) start: usize,
    pub(super) end: usize,
    pub(super) distance: usize,
}

/// Returns the end of a match that is known to extend at least to `end`.
#[inline(always)]
pub(crate) fn extend_match<S: Simd>(
    simd: S,
    input: &[u8],
    mut end: usize,
    distance: usize,
) -> usize {
    while let Some(current) = input[end..].first_chunk() {
        let earlier = input[end - distance..]
            .first_chunk()
            .expect("the slice at end - distance is longer than the one at end");
        let equal_len = simd
            .compute_mismatch_mask(current, earlier)
            .trailing_zeros() as usize;
        if equal_len < MAX_VECTOR_BYTES {
            return end + equal_len;
        }
        end += MAX_VECTOR_BYTES;
    }
    while let Some(&current) = input[end..].first_chunk() {
        let &earlier = input[end - distance..]
            .first_chunk()
            .expect("the slice at end - distance is longer than the one at end");
        let difference = u64::from_le_bytes(current) ^ u64::from_le_bytes(earlier);
        if difference != 0 {
            return end + difference.trailing_zeros() as usize / 8;
        }
        end += 8;
    }
    while end < input.len() && input[end] == input[end - distance] {
        end += 1;
    }
    end
}
