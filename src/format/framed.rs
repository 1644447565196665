//! The Snappy framing format (`.sz`): chunks of a type byte, a 24-bit length and a body.

use super::block_header::BlockHeader;
use super::checksum::Checksum;
use super::container::{Container, FRAMED_SNAPPY_MAGIC, matches_prefix};
use super::error::{FormatErrorKind, verify_checksum};
use super::limits::compute_max_compressed_len;
use super::parser::{Item, ParseResult, Parser, require_block_header, require_header};
use crate::block::{BlockError, Decoder, Encoder};

/// The maximum uncompressed length of a chunk.
pub const MAX_CHUNK_LEN: usize = 64 << 10;

const CHUNK_HEADER_LEN: usize = 4;
/// A chunk with data has a checksum after its header.
const DATA_HEADER_LEN: usize = CHUNK_HEADER_LEN + size_of::<u32>();
const TYPE_COMPRESSED: u8 = 0;
const TYPE_STORED: u8 = 1;
const FIRST_SKIPPABLE_TYPE: u8 = 0x80;
const TYPE_IDENTIFIER: u8 = FRAMED_SNAPPY_MAGIC[0];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FramedParser {
    Start,
    Chunks,
}

impl Parser for FramedParser {
    fn parse_item(self, input: &[u8], at_end: bool) -> ParseResult<Self> {
        if input.is_empty() && at_end {
            return Ok(Item::End);
        }
        // Concatenated streams repeat the identifier.
        if input.starts_with(&FRAMED_SNAPPY_MAGIC) {
            return Ok(Item::Padding((FRAMED_SNAPPY_MAGIC.len(), Self::Chunks)));
        }
        if matches_prefix(input, &FRAMED_SNAPPY_MAGIC) && (self == Self::Start || !input.is_empty())
        {
            return require_header(
                "a stream identifier",
                FRAMED_SNAPPY_MAGIC.len(),
                input,
                at_end,
            );
        }
        if self == Self::Start {
            return Err(FormatErrorKind::for_wrong_magic(
                input,
                Container::FramedSnappy,
            ));
        }
        let Some(&[chunk_type, low, middle, high]) = input.first_chunk() else {
            return require_block_header(CHUNK_HEADER_LEN, input, at_end);
        };
        let frame_len = CHUNK_HEADER_LEN + u32::from_le_bytes([low, middle, high, 0]) as usize;
        match (chunk_type, frame_len.checked_sub(DATA_HEADER_LEN)) {
            (TYPE_COMPRESSED, Some(len @ 1..))
                if len <= compute_max_compressed_len(MAX_CHUNK_LEN) =>
            {
                let block =
                    BlockHeader::with_max_len(DATA_HEADER_LEN, len, MAX_CHUNK_LEN, Decoder::Snappy);
                Ok(Item::Block(block))
            }
            (TYPE_STORED, Some(len @ ..=MAX_CHUNK_LEN)) => {
                BlockHeader::with_exact_len(DATA_HEADER_LEN, len, len, None).map(Item::Block)
            }
            (FIRST_SKIPPABLE_TYPE.., _) if chunk_type != TYPE_IDENTIFIER => {
                Ok(Item::Padding((frame_len, self)))
            }
            _ => Err(FormatErrorKind::InvalidChunkHeader {
                chunk_type,
                frame_len,
            }),
        }
    }

    fn decode_block(
        self,
        block: &BlockHeader,
        frame: &[u8],
        output: &mut [u8],
    ) -> Result<Option<usize>, FormatErrorKind> {
        let Some(len) = block.decode_payload(frame, output)? else {
            return Ok(None);
        };
        let recorded = u32::from_le_bytes(frame.as_chunks().0[1]);
        verify_checksum(
            Checksum::MaskedCrc32c,
            "the block",
            &output[..len],
            recorded,
        )
        .inspect_err(|_| output[..len].fill(0))?;
        Ok(Some(len))
    }

    fn list_resync_states(self) -> [Option<Self>; 2] {
        [Some(Self::Chunks), None]
    }

    fn serialize(self) -> u64 {
        self as u64
    }

    fn deserialize(bits: u64) -> Option<Self> {
        [Self::Start, Self::Chunks].get(bits as usize).copied()
    }
}

/// Writes one chunk, stored if `encoder` cannot shorten `input`, and returns its length.
pub fn write_block(encoder: Encoder, input: &[u8], frame: &mut [u8]) -> Result<usize, BlockError> {
    let (header, payload) = frame.split_at_mut(DATA_HEADER_LEN);
    let (chunk_type, payload_len) = match encoder.compress(input, payload)? {
        compressed_len if compressed_len < input.len() => (TYPE_COMPRESSED, compressed_len),
        _ => {
            payload[..input.len()].copy_from_slice(input);
            (TYPE_STORED, input.len())
        }
    };
    let body_len = (DATA_HEADER_LEN - CHUNK_HEADER_LEN + payload_len) as u32;
    let fields = [
        body_len << 8 | u32::from(chunk_type),
        Checksum::MaskedCrc32c.compute(input),
    ];
    header.copy_from_slice(fields.map(u32::to_le_bytes).as_flattened());
    Ok(DATA_HEADER_LEN + payload_len)
}
