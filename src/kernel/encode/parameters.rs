//! The sizes that the encoder's passes share.

use crate::simd::MAX_VECTOR_BYTES;

/// The minimum match length. Every match is encoded in fewer bytes than it replaces, which bounds
/// the output.
pub(super) const MIN_MATCH_LEN: usize = 4;

/// The positions that go through the passes together.
pub(super) const CHUNK_LEN: usize = 16 * 1024;

/// The first chunk after the scalar match finder is short, in case its density estimate was wrong.
pub(super) const FIRST_CHUNK_LEN: usize = 4 * 1024;

/// A shorter chunk does not amortize the setup of the passes.
pub(super) const MIN_CHUNK_LEN: usize = 256;

/// The input that must follow a chunk, since the passes read whole vectors.
pub(super) const CHUNK_MARGIN: usize = MAX_VECTOR_BYTES;

/// The maximum number of bytes by which a match starts before its candidate position.
pub(super) const MAX_BACKWARD_EXTENSION: usize = u8::BITS as usize;

/// Above this many input bytes per sequence, the scalar match finder is faster than the passes.
pub(super) const SPARSE_SEQUENCE_LEN: usize = 48;

/// Whether a chunk can start at `start`.
#[inline(always)]
pub(super) fn has_input_for_chunk(input: &[u8], start: usize) -> bool {
    start + MIN_CHUNK_LEN + CHUNK_MARGIN <= input.len()
}
