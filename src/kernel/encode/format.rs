//! What the encoder needs from a bitstream format.

use super::output::{Output, OutputFull, SequenceHeader};

/// The most literals that [`EncodeFormat::encode_header`] counts.
pub(super) const MAX_FAST_LITERAL_LEN: usize = 32;

/// How a format encodes its sequences.
///
/// # Safety
///
/// - `MAX_DISTANCE` is at most `u16::MAX`: distances are validated against it, stored as `u16` and
///   then used as pointer offsets.
/// - For any arguments, `encode_header` returns a `match_code` of at most 4 bytes and a
///   `literal_code` of at most 2.
pub(crate) unsafe trait EncodeFormat {
    const MAX_DISTANCE: usize;

    /// The maximum `match_len` of `encode_header`.
    const MAX_FAST_MATCH_LEN: u32;

    /// Encodes a match and a `literal_len` of up to `MAX_FAST_LITERAL_LEN` without a branch. For
    /// arguments out of range the bytes are unspecified, and it does not panic.
    fn encode_header(match_len: u32, distance: u32, literal_len: u32) -> SequenceHeader;

    /// Writes the stream header and the literals before the first match.
    fn write_start(
        output: &mut Output,
        uncompressed_len: usize,
        literals: &[u8],
    ) -> Result<(), OutputFull>;

    /// Writes a sequence of any length.
    fn write_sequence(
        output: &mut Output,
        match_len: usize,
        distance: usize,
        literals: &[u8],
    ) -> Result<(), OutputFull>;

    fn write_end(output: &mut Output) -> Result<(), OutputFull>;
}
