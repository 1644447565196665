//! The scalar decoder of Snappy.
//!
//! The low two bits of a tag are the kind of its element: 0 for literals, and 1, 2 or 3 for a match
//! whose distance takes one, two or four more bytes.

use super::cursor::Cursor;
use super::format::{DecodeFormat, Progress};
use super::reader::Reader;
use crate::kernel::{BlockError, Snappy};

/// The maximum length of a match element. Encoders repeat the element for a longer match.
const MAX_MATCH_LEN: usize = 64;

impl DecodeFormat for Snappy {
    #[inline(always)]
    fn start<'a>(input: &'a [u8], output: &'a mut [u8]) -> Result<Cursor<'a>, BlockError> {
        let mut reader = Reader::new(input);
        let capacity = output.len();
        let output = output.get_mut(..read_length_prefix(&mut reader)?);
        let output = output.ok_or(BlockError::OutputTooSmall { capacity })?;
        let mut cursor = Cursor::new(reader, output, usize::MAX);
        copy_optional_literals(&mut cursor)?;
        Ok(cursor)
    }

    #[inline(always)]
    fn decode_sequence(cursor: &mut Cursor) -> Result<Progress, BlockError> {
        let (position, remaining_len) = (cursor.reader.position, cursor.get_remaining_capacity());
        if remaining_len == 0 {
            return cursor.reader.expect_end().map(|()| Progress::End);
        }
        if let Some((distance, len)) = read_match(&mut cursor.reader, remaining_len)? {
            cursor.copy_match(position, distance, len)?;
            if len == MAX_MATCH_LEN {
                let repeat_count =
                    skip_repeats(&mut cursor.reader, position, remaining_len / len - 1);
                cursor.copy_match(position, distance, repeat_count * len)?;
            }
        }
        copy_optional_literals(cursor)?;
        Ok(Progress::More)
    }
}

/// Returns the uncompressed length that a bitstream declares.
#[inline(always)]
pub(crate) fn get_uncompressed_len(input: &[u8]) -> Result<usize, BlockError> {
    read_length_prefix(&mut Reader::new(input))
}

/// Checks a bitstream without decoding it.
pub(crate) fn validate(input: &[u8]) -> Result<(), BlockError> {
    let mut reader = Reader::new(input);
    let uncompressed_len = read_length_prefix(&mut reader)?;
    let mut decoded_len = 0;
    while decoded_len < uncompressed_len {
        let position = reader.position;
        if let Some((distance, len)) = read_match(&mut reader, uncompressed_len - decoded_len)? {
            if !(1..=decoded_len).contains(&distance) {
                return Err(BlockError::invalid_distance(position, distance, len));
            }
            decoded_len += len;
        }
        let literal_len = read_literal_len(&mut reader, uncompressed_len - decoded_len)?;
        reader.skip_literals(literal_len)?;
        decoded_len += literal_len;
    }
    reader.expect_end()
}

#[inline(always)]
fn read_length_prefix(reader: &mut Reader) -> Result<usize, BlockError> {
    let mut len = 0;
    for shift in [0, 7, 14, 21, 28] {
        let byte = reader.read_byte()? as u64;
        len |= (byte & 127) << shift;
        if byte < 128 {
            let len = u32::try_from(len).map_err(|_| BlockError::InvalidLengthPrefix)?;
            return Ok(len as usize);
        }
    }
    Err(BlockError::InvalidLengthPrefix)
}

#[inline(always)]
fn copy_optional_literals(cursor: &mut Cursor) -> Result<(), BlockError> {
    let remaining_len = cursor.get_remaining_capacity();
    match read_literal_len(&mut cursor.reader, remaining_len)? {
        0 => Ok(()),
        len => cursor.copy_literals(len),
    }
}

/// Reads the distance and the length of a match, if the next element is one. `remaining_len` is the
/// part of the declared length that is not decoded yet.
#[inline(always)]
pub(super) fn read_match(
    reader: &mut Reader,
    remaining_len: usize,
) -> Result<Option<(usize, usize)>, BlockError> {
    if reader.peek_byte()? & 3 == 0 {
        return Ok(None);
    }
    let position = reader.position;
    let tag = reader.read_byte()?;
    let (distance, len) = match tag & 3 {
        1 => (tag >> 5 << 8 | reader.read_byte()?, (tag >> 2 & 7) + 4),
        2 => (reader.read_integer(2)?, (tag >> 2) + 1),
        _ => (reader.read_integer(4)?, (tag >> 2) + 1),
    };
    Ok(Some((
        distance,
        check_length(position, len, remaining_len)?,
    )))
}

/// Skips up to `max_count` repeats of the three-byte element at `position`, which was just read,
/// and returns their count.
#[inline(always)]
fn skip_repeats(reader: &mut Reader, position: usize, max_count: usize) -> usize {
    let (consumed, remaining) = reader.input.split_at(reader.position);
    let Some(element) = consumed[position..].as_array::<3>() else {
        return 0;
    };
    let candidates = remaining.as_chunks().0.iter().take(max_count);
    let count = candidates.take_while(|&next| next == element).count();
    reader.position += count * element.len();
    count
}

/// Reads the length of the literals, which is 0 if the next element is a match.
#[inline(always)]
pub(super) fn read_literal_len(
    reader: &mut Reader,
    remaining_len: usize,
) -> Result<usize, BlockError> {
    if remaining_len == 0 || reader.peek_byte()? & 3 != 0 {
        return Ok(0);
    }
    let position = reader.position;
    let len_minus_one = match reader.read_byte()? >> 2 {
        field @ ..60 => field,
        field => reader.read_integer(field - 59)?,
    };
    check_length(position, len_minus_one.saturating_add(1), remaining_len)
}

#[inline(always)]
fn check_length(position: usize, len: usize, remaining_len: usize) -> Result<usize, BlockError> {
    if len > remaining_len {
        return Err(BlockError::invalid_length(position, len, remaining_len));
    }
    Ok(len)
}
