//! What the fast path needs from a bitstream format.

use super::entry::Entry;
use super::window::Window;
use crate::kernel::decode::reader::Reader;
use crate::simd::{ByteVector, TwoSegments};

/// A sequence as the scalar parser reads it. Either length may be 0.
pub(crate) struct Sequence {
    pub(super) match_len: usize,
    pub(super) distance: usize,
    /// The literals end at the reader's position.
    pub(super) literal_len: usize,
}

/// The vector parser of a format.
///
/// # Safety
///
/// The executor trusts the entries, for any input bytes:
/// - `compute_steps` returns at most `MAX_STEP`, or `IRREGULAR_STEP`, in every lane.
/// - `push_entries` appends at most `MAX_SEGMENT_ENTRY_COUNT` entries for each segment, and exactly
///   `IRREGULAR_ENTRY_COUNT` for an irregular sequence.
/// - The literals of every other entry lie within its sequence, and its class is fast only if it is
///   fast for `WIDTH`. `fix_entries` keeps both properties.
/// - `read_sequence` returns a `literal_len` under the number of bytes that it consumed.
pub(crate) unsafe trait ParseFormat {
    /// The number of unspecified entries that `push_entries` appends for an irregular sequence.
    const IRREGULAR_ENTRY_COUNT: usize;

    /// A byte that starts an irregular sequence if zeros follow it.
    const IRREGULAR_OPCODE: u8;

    /// Whether the cursor's output has exactly the uncompressed length of a valid bitstream.
    const DECLARES_LEN: bool;

    /// Returns the position at which the last sequence ends, if `input` ends in the usual way.
    fn find_sequences_end(input: &[u8]) -> Option<usize>;

    /// Reads one sequence, or returns `None` for an error or the end of the bitstream.
    fn read_sequence(reader: &mut Reader) -> Option<Sequence>;

    /// Returns the step of a sequence at each of the first `S::LANES` positions of `bytes`.
    fn compute_steps<S: TwoSegments>(simd: S, bytes: &[u8]) -> ByteVector<S>;

    /// Appends the entries of `window` at `tail`. Returns the new tail, and a bitmask that is not 0
    /// if the entries need `fix_entries`.
    ///
    /// # Safety
    /// `MAX_SEGMENT_ENTRY_COUNT` entries must be writable after those that this appends.
    unsafe fn push_entries<S: TwoSegments, const WIDTH: usize>(
        window: &Window<S>,
        tail: *mut Entry,
    ) -> (*mut Entry, u32);

    /// Corrects the entries that depend on their predecessor. The first element is only a
    /// predecessor.
    #[inline(always)]
    fn fix_entries(_entries: &mut [Entry]) {}
}
