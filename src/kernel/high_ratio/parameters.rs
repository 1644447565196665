//! The sizes that several passes share.

use crate::simd::{WORD_LANES, WORD_VECTOR_BYTES};

/// The input bytes that go through the passes together.
pub(super) const CHUNK_LEN: usize = 1 << 14;

/// The maximum length of the window, whose indexes are 16-bit.
pub(super) const MAX_WINDOW_LEN: usize = 1 << 16;

/// The bytes before the searched position that one comparison covers.
pub(super) const BACKWARD_LEN: usize = 12;

/// The bytes from the searched position on that one comparison covers.
pub(super) const FORWARD_LEN: usize = WORD_VECTOR_BYTES - BACKWARD_LEN;

/// The bytes after a chunk that hashes and comparisons read.
pub(super) const LOOKAHEAD_LEN: usize = 64;

/// The greatest position of a lane, from the start of its segment.
pub(super) const MAX_LANE_LEN: usize = 2 * CHUNK_LEN / WORD_LANES - 1;

/// Added to distances before a signed comparison, which then orders them 1, 2, ..., 65535, 0.
pub(super) const DISTANCE_BIAS: usize = 0x7fff;
