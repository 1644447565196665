//! Hadoop's block stream: groups made of an uncompressed length and the chunks that add up to it.

use super::big_endian::{FIELD_LEN, read_field, write_fields};
use super::block_header::BlockHeader;
use super::container::{Container, describe_magic};
use super::error::FormatErrorKind;
use super::limits::{MAX_BLOCK_LEN, compute_max_compressed_len};
use super::parser::{Item, ParseResult, Parser, require_block_header};
use crate::block::{BlockError, Decoder, Encoder};

/// What old readers require of a stream without data.
pub const EMPTY_GROUP: [u8; FIELD_LEN] = [0; _];
/// The lengths of a group and of its first chunk.
pub const GROUP_HEADER_LEN: usize = 2 * FIELD_LEN;
/// A group is at most one Java `write` call.
const MAX_GROUP_LEN: u32 = i32::MAX as u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockStreamParser {
    pub decoder: Decoder,
    /// The uncompressed bytes that the current group still lacks; 0 between groups.
    pub remaining_len: u32,
}

impl BlockStreamParser {
    pub fn new(decoder: Decoder) -> Self {
        Self {
            decoder,
            remaining_len: 0,
        }
    }

    #[inline]
    fn parse_chunk(
        self,
        header_len: usize,
        group_len: u32,
        compressed_len: u32,
    ) -> ParseResult<Self> {
        let (uncompressed_len, compressed_len) = (group_len as usize, compressed_len as usize);
        if compressed_len > compute_max_compressed_len(MAX_BLOCK_LEN) {
            return Err(FormatErrorKind::DeclaredLenOverLimit(compressed_len));
        }
        if !(1..=compute_max_compressed_len(uncompressed_len)).contains(&compressed_len) {
            return Err(FormatErrorKind::ImpossibleLengths {
                compressed_len,
                uncompressed_len,
            });
        }
        let block =
            BlockHeader::with_max_len(header_len, compressed_len, uncompressed_len, self.decoder);
        Ok(Item::Block(block))
    }
}

impl Parser for BlockStreamParser {
    #[inline]
    fn parse_item(self, input: &[u8], at_end: bool) -> ParseResult<Self> {
        let is_end = input.is_empty() && at_end;
        match (
            self.remaining_len,
            read_field(input, 0),
            read_field(input, 1),
        ) {
            (0, ..) if is_end => Ok(Item::End),
            (0, Some(0), _) => Ok(Item::Padding((EMPTY_GROUP.len(), self))),
            (0, Some(group_len), Some(_)) if group_len > MAX_GROUP_LEN => {
                Err(match describe_magic(input) {
                    Some(actual) => FormatErrorKind::OtherFormat {
                        actual,
                        expected: Container::BlockStream,
                    },
                    None => FormatErrorKind::DeclaredLenOverLimit(group_len as usize),
                })
            }
            (0, Some(group_len), Some(chunk_len)) => {
                self.parse_chunk(GROUP_HEADER_LEN, group_len, chunk_len)
            }
            (0, ..) => require_block_header(GROUP_HEADER_LEN, input, at_end),
            (missing_len, ..) if is_end => Err(FormatErrorKind::TruncatedGroup { missing_len }),
            (remaining_len, Some(chunk_len), _) => {
                self.parse_chunk(FIELD_LEN, remaining_len, chunk_len)
            }
            (_, None, _) => require_block_header(FIELD_LEN, input, at_end),
        }
    }

    #[inline]
    fn after_block(self, block: &BlockHeader, uncompressed_len: usize) -> Self {
        let remaining_len = block.max_uncompressed_len.saturating_sub(uncompressed_len) as u32;
        Self {
            remaining_len,
            ..self
        }
    }

    /// The start of a group, or a chunk of a group whose length was lost.
    fn list_resync_states(self) -> [Option<Self>; 2] {
        [0, MAX_GROUP_LEN].map(|remaining_len| {
            Some(Self {
                remaining_len,
                ..self
            })
        })
    }

    #[inline]
    fn serialize(self) -> u64 {
        u64::from(self.decoder.id()) << 32 | u64::from(self.remaining_len)
    }

    #[inline]
    fn deserialize(bits: u64) -> Option<Self> {
        Some(Self {
            decoder: Decoder::from_id((bits >> 32) as u8)?,
            remaining_len: bits as u32,
        })
    }
}

/// Writes a group of one chunk, and returns its length.
pub fn write_block(encoder: Encoder, input: &[u8], frame: &mut [u8]) -> Result<usize, BlockError> {
    let (header, payload) = frame.split_at_mut(GROUP_HEADER_LEN);
    let compressed_len = encoder.compress(input, payload)?;
    write_fields(header, &[input.len() as u32, compressed_len as u32]);
    Ok(GROUP_HEADER_LEN + compressed_len)
}
