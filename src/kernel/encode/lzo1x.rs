//! The LZO1X encoding of a sequence. The decoder's module describes the opcodes; M1 is not used.

use std::hint::select_unpredictable as select;

use super::format::EncodeFormat;
use super::output::{Code, Output, OutputFull, SequenceHeader};
use crate::kernel::Lzo1x;

/// The maximum literal length that one length byte encodes.
const MAX_SHORT_LITERAL_LEN: usize = 18 + 255;

// SAFETY: `MAX_DISTANCE` fits `u16`, a match takes 2 to 4 bytes and `encode_literal_len` at most 2.
unsafe impl EncodeFormat for Lzo1x {
    const MAX_DISTANCE: usize = 49151;
    const MAX_FAST_MATCH_LEN: u32 = 9 + 255;

    #[inline(always)]
    fn encode_header(match_len: u32, distance: u32, literal_len: u32) -> SequenceHeader {
        let trailing_literal_len = select(literal_len < 4, literal_len, 0);
        let LongMatch {
            opcode,
            max_length_field,
            operands,
        } = LongMatch::new(distance, trailing_literal_len);
        let length_field = match_len.wrapping_sub(2);
        let is_m2 = (match_len <= 8) & (distance <= 2048);
        let has_length_byte = length_field > max_length_field;

        let distance_minus_one = distance.wrapping_sub(1);
        let m2_code = match_len.wrapping_sub(1) << 5
            | (distance_minus_one & 7) << 2
            | trailing_literal_len
            | distance_minus_one >> 3 << 8;
        let without_length_byte = opcode | length_field | operands << 8;
        let with_length_byte =
            opcode | length_field.wrapping_sub(max_length_field) << 8 | operands << 16;
        let match_code = Code {
            bytes: select(
                is_m2,
                m2_code,
                select(has_length_byte, with_length_byte, without_length_byte),
            ),
            len: 3 + u32::from(has_length_byte) - u32::from(is_m2),
        };
        SequenceHeader {
            match_code,
            literal_code: encode_literal_len(literal_len),
        }
    }

    #[inline(always)]
    fn write_start(
        output: &mut Output,
        _plain_len: usize,
        literals: &[u8],
    ) -> Result<(), OutputFull> {
        if (1..=238).contains(&literals.len()) {
            output.write_bytes(&[17 + literals.len() as u8])?;
            return output.write_bytes(literals);
        }
        write_literals(output, literals)
    }

    #[inline(always)]
    fn write_sequence(
        output: &mut Output,
        match_len: usize,
        distance: usize,
        literals: &[u8],
    ) -> Result<(), OutputFull> {
        let trailing_literal_len = select(literals.len() < 4, literals.len() as u32, 0);
        if match_len <= Self::MAX_FAST_MATCH_LEN as usize {
            output.write_code(
                Self::encode_header(match_len as u32, distance as u32, trailing_literal_len)
                    .match_code,
            )?;
        } else {
            let long_match = LongMatch::new(distance as u32, trailing_literal_len);
            write_long_length(
                output,
                long_match.opcode as u8,
                match_len - 2 - long_match.max_length_field as usize,
            )?;
            output.write_code(Code {
                bytes: long_match.operands,
                len: 2,
            })?;
        }
        write_literals(output, literals)
    }

    #[inline(always)]
    fn write_end(output: &mut Output) -> Result<(), OutputFull> {
        output.write_bytes(&[0x11, 0, 0])
    }
}

/// An M3 or M4 match, without its length.
struct LongMatch {
    opcode: u32,
    /// The maximum value of the opcode's length field.
    max_length_field: u32,
    operands: u32,
}

impl LongMatch {
    #[inline(always)]
    fn new(distance: u32, trailing_literal_len: u32) -> Self {
        let is_m4 = distance > 16384;
        let distance_field = distance.wrapping_sub(select(is_m4, 16384, 1));
        Self {
            opcode: select(is_m4, 16 | distance_field >> 11 & 8, 32),
            max_length_field: select(is_m4, 7, 31),
            operands: (distance_field << 2 | trailing_literal_len) & 0xffff,
        }
    }
}

/// Encodes a `literal_len` of up to `MAX_SHORT_LITERAL_LEN`. The preceding match encodes one under
/// 4.
#[inline(always)]
fn encode_literal_len(literal_len: u32) -> Code {
    let has_length_byte = literal_len > 18;
    Code {
        bytes: select(
            has_length_byte,
            literal_len.wrapping_sub(18) << 8,
            literal_len.wrapping_sub(3),
        ),
        len: u32::from(literal_len > 3) + u32::from(has_length_byte),
    }
}

#[inline(always)]
fn write_literals(output: &mut Output, literals: &[u8]) -> Result<(), OutputFull> {
    if literals.len() <= MAX_SHORT_LITERAL_LEN {
        output.write_code(encode_literal_len(literals.len() as u32))?;
    } else {
        write_long_length(output, 0, literals.len() - 18)?;
    }
    output.write_bytes(literals)
}

/// Writes an opcode whose length field is 0, and then by how much the length exceeds that field.
fn write_long_length(output: &mut Output, opcode: u8, excess: usize) -> Result<(), OutputFull> {
    let zero_count = (excess - 1) / 255;
    output.write_bytes(&[opcode])?;
    output.reserve(zero_count)?.fill(0);
    output.write_bytes(&[(excess - 255 * zero_count) as u8])
}
