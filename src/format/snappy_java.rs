//! snappy-java's stream: a header, then blocks of a compressed length and a Snappy bitstream.

use super::big_endian::{FIELD_LEN, read_field, write_fields};
use super::block_header::BlockHeader;
use super::container::{Container, SNAPPY_JAVA_MAGIC, matches_prefix};
use super::error::FormatErrorKind;
use super::limits::{MAX_BLOCK_LEN, compute_max_compressed_len};
use super::parser::{Item, ParseResult, Parser, require_block_header, require_header};
use crate::block::{BlockError, Decoder, Encoder};

/// The magic number, the version, and the oldest version that reads the stream.
pub const HEADER: [u8; 16] = *b"\x82SNAPPY\0\0\0\0\x01\0\0\0\x01";
/// The block length of `SnappyOutputStream`.
pub const WRITTEN_BLOCK_LEN: usize = 32 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SnappyJavaParser {
    Start,
    Blocks,
}

impl Parser for SnappyJavaParser {
    fn parse_item(self, input: &[u8], at_end: bool) -> ParseResult<Self> {
        if input.is_empty() && at_end {
            return Ok(Item::End);
        }
        // Concatenated streams repeat the header, and no block length starts like it.
        if matches_prefix(input, &SNAPPY_JAVA_MAGIC) && (self == Self::Start || !input.is_empty()) {
            return match input.len() >= HEADER.len() {
                true => Ok(Item::Padding((HEADER.len(), Self::Blocks))),
                false => require_header("a snappy-java header", HEADER.len(), input, at_end),
            };
        }
        if self == Self::Start {
            return Err(FormatErrorKind::for_wrong_magic(
                input,
                Container::SnappyJava,
            ));
        }
        match read_field(input, 0).map(|len| len as usize) {
            None => require_block_header(FIELD_LEN, input, at_end),
            Some(len) if len > compute_max_compressed_len(MAX_BLOCK_LEN) => {
                Err(FormatErrorKind::DeclaredLenOverLimit(len))
            }
            Some(len) => {
                let block =
                    BlockHeader::with_max_len(FIELD_LEN, len, MAX_BLOCK_LEN, Decoder::Snappy);
                Ok(Item::Block(block))
            }
        }
    }

    fn list_resync_states(self) -> [Option<Self>; 2] {
        [Some(Self::Blocks), None]
    }

    fn serialize(self) -> u64 {
        self as u64
    }

    fn deserialize(bits: u64) -> Option<Self> {
        [Self::Start, Self::Blocks].get(bits as usize).copied()
    }
}

/// Writes one block, and returns its length.
pub fn write_block(encoder: Encoder, input: &[u8], frame: &mut [u8]) -> Result<usize, BlockError> {
    let (header, payload) = frame.split_at_mut(FIELD_LEN);
    let compressed_len = encoder.compress(input, payload)?;
    write_fields(header, &[compressed_len as u32]);
    Ok(FIELD_LEN + compressed_len)
}
