//! What the slow path needs from a bitstream format.

use super::cursor::Cursor;
use crate::kernel::BlockError;

/// The scalar decoder of a format.
pub(crate) trait DecodeFormat {
    /// Decodes what precedes the first match.
    fn start<'a>(input: &'a [u8], output: &'a mut [u8]) -> Result<Cursor<'a>, BlockError>;

    /// Decodes one sequence, or finds the end of the bitstream.
    fn decode_sequence(cursor: &mut Cursor) -> Result<Progress, BlockError>;
}

#[derive(PartialEq, Eq)]
pub(crate) enum Progress {
    More,
    End,
}
