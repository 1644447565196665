//! The Snappy encoding of a sequence. The decoder's module describes the tags.

use std::hint::select_unpredictable as select;

use super::format::EncodeFormat;
use super::output::{Code, Output, OutputFull, SequenceHeader};
use super::parameters::MIN_MATCH_LEN;
use crate::kernel::Snappy;

/// The maximum length of one copy element.
const MAX_MATCH_LEN: usize = 64;

/// The maximum literal length that a tag encodes without a length byte.
const MAX_SHORT_LITERAL_LEN: usize = 60;

// SAFETY: `MAX_DISTANCE` fits `u16`, `encode_match` takes 2 or 3 bytes and `encode_literal_len` at most 1.
unsafe impl EncodeFormat for Snappy {
    const MAX_DISTANCE: usize = 65535;
    const MAX_FAST_MATCH_LEN: u32 = MAX_MATCH_LEN as u32;

    #[inline(always)]
    fn encode_header(match_len: u32, distance: u32, literal_len: u32) -> SequenceHeader {
        SequenceHeader {
            match_code: encode_match(match_len, distance),
            literal_code: encode_literal_len(literal_len),
        }
    }

    #[inline(always)]
    fn write_start(
        output: &mut Output,
        mut uncompressed_len: usize,
        literals: &[u8],
    ) -> Result<(), OutputFull> {
        while uncompressed_len >= 128 {
            output.write_bytes(&[uncompressed_len as u8 | 128])?;
            uncompressed_len >>= 7;
        }
        output.write_bytes(&[uncompressed_len as u8])?;
        write_literals(output, literals)
    }

    #[inline(always)]
    fn write_sequence(
        output: &mut Output,
        mut match_len: usize,
        distance: usize,
        literals: &[u8],
    ) -> Result<(), OutputFull> {
        let distance = distance as u32;
        while match_len >= MAX_MATCH_LEN + MIN_MATCH_LEN {
            output.write_code(encode_match(MAX_MATCH_LEN as u32, distance))?;
            match_len -= MAX_MATCH_LEN;
        }
        if match_len > MAX_MATCH_LEN {
            // The two-byte form needs a last segment of at least `MIN_MATCH_LEN`.
            output.write_code(encode_match(
                (MAX_MATCH_LEN - MIN_MATCH_LEN) as u32,
                distance,
            ))?;
            match_len -= MAX_MATCH_LEN - MIN_MATCH_LEN;
        }
        output.write_code(encode_match(match_len as u32, distance))?;
        write_literals(output, literals)
    }

    #[inline(always)]
    fn write_end(_: &mut Output) -> Result<(), OutputFull> {
        Ok(())
    }
}

#[inline(always)]
fn encode_match(len: u32, distance: u32) -> Code {
    let is_copy1 = (len < 12) & (distance < 2048);
    let copy1_tag = 1 | len.wrapping_sub(4) << 2 | distance >> 8 << 5;
    Code {
        bytes: select(is_copy1, copy1_tag, 2 | len.wrapping_sub(1) << 2) | distance << 8,
        len: 3 - u32::from(is_copy1),
    }
}

#[inline(always)]
fn encode_literal_len(literal_len: u32) -> Code {
    Code {
        bytes: literal_len.wrapping_sub(1) << 2,
        len: u32::from(literal_len > 0),
    }
}

#[inline(always)]
fn write_literals(output: &mut Output, literals: &[u8]) -> Result<(), OutputFull> {
    if literals.len() <= MAX_SHORT_LITERAL_LEN {
        output.write_code(encode_literal_len(literals.len() as u32))?;
    } else {
        let bytes = (literals.len() - 1) as u32;
        let len = bytes.ilog2() / 8 + 1;
        output.write_bytes(&[(59 + len as u8) << 2])?;
        output.write_code(Code { bytes, len })?;
    }
    output.write_bytes(literals)
}
