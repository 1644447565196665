//! The scalar decoder of LZO1X.
//!
//! | Opcode | Match | Operands |
//! |---|---|---|
//! | 0 to 15 | M1: 2 bytes, or 3 at a distance over 2048 after four or more literals | one byte |
//! | 16 to 31 | M4: a distance over 16384; exactly 16384 is the end marker | two bytes |
//! | 32 to 63 | M3: a distance of up to 16384 | two bytes |
//! | 64 to 255 | M2: 3 to 8 bytes at a distance of up to 2048 | one byte |
//!
//! The low two bits of a match's second-to-last byte are the length of the literals after it. If
//! they are 0, a following opcode under 16 is no match but the length of four or more literals.

use super::copy::WILDCOPY_OVERLENGTH;
use super::cursor::Cursor;
use super::format::{DecodeFormat, Progress};
use super::reader::Reader;
use crate::kernel::{BlockError, Lzo1x};

/// The end marker that encoders write. Its length and literal fields are ignored, so others exist.
pub(super) const END_MARKER: [u8; 3] = [0x11, 0, 0];

pub(super) struct Match {
    pub(super) len: usize,
    pub(super) distance: usize,
    /// From 0 to 3: the argument of [`read_literal_len`].
    pub(super) literal_field: usize,
}

impl DecodeFormat for Lzo1x {
    #[inline(always)]
    fn start<'a>(input: &'a [u8], output: &'a mut [u8]) -> Result<Cursor<'a>, BlockError> {
        let mut reader = Reader::new(input);
        let literal_len = match reader.peek_byte()? {
            18.. => reader.read_byte()? - 17,
            _ => read_literal_len(&mut reader, 0)?,
        };
        // The uncompressed length is unknown, but before the end marker every five bytes of input
        // decode to at least four.
        let wildcopy_end =
            find_earliest_end_marker(input).saturating_sub(WILDCOPY_OVERLENGTH * 5 / 4);
        let mut cursor = Cursor::new(reader, output, wildcopy_end);
        cursor.copy_literals(literal_len)?;
        Ok(cursor)
    }

    #[inline(always)]
    fn decode_sequence(cursor: &mut Cursor) -> Result<Progress, BlockError> {
        let position = cursor.reader.position;
        let Some(Match {
            len,
            distance,
            literal_field,
        }) = read_match(&mut cursor.reader)?
        else {
            return cursor.reader.expect_end().map(|()| Progress::End);
        };
        cursor.copy_match(position, distance, len)?;
        let literal_len = read_literal_len(&mut cursor.reader, literal_field)?;
        cursor.copy_literals(literal_len)?;
        Ok(Progress::More)
    }
}

/// Reads a match, or returns `None` after the end marker.
#[inline(always)]
pub(super) fn read_match(reader: &mut Reader) -> Result<Option<Match>, BlockError> {
    let opcode = reader.read_byte()?;
    let (len, distance, low_byte) = if opcode >= 64 {
        let distance = 1 + (opcode >> 2 & 7) + (reader.read_byte()? << 3);
        ((opcode >> 5) + 1, distance, opcode)
    } else if opcode >= 32 {
        let len = read_length(reader, opcode, 31)?.saturating_add(2);
        let word = reader.read_integer(2)?;
        (len, 1 + (word >> 2), word)
    } else if opcode >= 16 {
        let len = read_length(reader, opcode, 7)?.saturating_add(2);
        let word = reader.read_integer(2)?;
        match ((opcode & 8) << 11) + (word >> 2) {
            0 => return Ok(None),
            distance_field => (len, 16384 + distance_field, word),
        }
    } else {
        let is_after_run = usize::from(reader.last_literal_len >= 4);
        let distance = 1 + 2048 * is_after_run + (opcode >> 2) + (reader.read_byte()? << 2);
        (2 + is_after_run, distance, opcode)
    };
    Ok(Some(Match {
        len,
        distance,
        literal_field: low_byte & 3,
    }))
}

/// Reads the length of the literals after a match, which is 0 if another match follows.
#[inline(always)]
pub(super) fn read_literal_len(
    reader: &mut Reader,
    literal_field: usize,
) -> Result<usize, BlockError> {
    if literal_field != 0 || reader.peek_byte()? >= 16 {
        return Ok(literal_field);
    }
    let opcode = reader.read_byte()?;
    Ok(read_length(reader, opcode, 15)?.saturating_add(3))
}

/// Reads the length in the bits `mask` of `opcode` or, if they are 0, in the bytes after it.
#[inline(always)]
fn read_length(reader: &mut Reader, opcode: usize, mask: usize) -> Result<usize, BlockError> {
    if opcode & mask != 0 {
        return Ok(opcode & mask);
    }
    let start = reader.position;
    while reader.peek_byte()? == 0 {
        reader.position += 1;
    }
    let zero_count = reader.position - start;
    Ok(zero_count
        .saturating_mul(255)
        .saturating_add(mask + reader.read_byte()?))
}

/// Returns the minimum position of a valid bitstream's end marker, whose length may have any number
/// of zeros before the last three bytes.
#[inline(always)]
fn find_earliest_end_marker(input: &[u8]) -> usize {
    let body = &input[..input.len().saturating_sub(END_MARKER.len())];
    body.iter().rposition(|&byte| byte != 0).unwrap_or(0)
}
