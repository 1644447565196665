//! Files that are one block: a bare bitstream, or python-lzo's, which has a 5-byte header.

use super::big_endian::{read_field, write_fields};
use super::block_header::BlockHeader;
use super::container::Container;
use super::error::FormatErrorKind;
use super::limits::{MAX_BLOCK_LEN, compute_max_compressed_len};
use super::parser::{Item, ParseResult, Parser, require_block_header};
use crate::block::{BlockError, Decoder, Encoder};

/// A type byte and the uncompressed length.
pub const PYTHON_HEADER_LEN: usize = 5;
const PYTHON_TYPE_LZO1X_1: u8 = 0xf0;
const PYTHON_TYPE_LZO1X_999: u8 = 0xf1;

const MAX_FILE_LEN: usize = compute_max_compressed_len(MAX_BLOCK_LEN);
const MIN_READ_LEN: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RawFormat {
    Bare(Decoder),
    Python,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RawParser {
    pub format: RawFormat,
    /// True after the block, which ended with the input.
    has_ended: bool,
}

impl RawParser {
    pub fn new(format: RawFormat) -> Self {
        Self {
            format,
            has_ended: false,
        }
    }
}

impl RawFormat {
    /// The name in messages.
    pub fn description(self) -> &'static str {
        match self {
            Self::Bare(Decoder::Snappy) => "raw Snappy",
            Self::Python => Container::PythonLzo.description(),
            _ => "raw LZO1X",
        }
    }

    /// Parses the block, assuming that the file ends with `input`.
    pub fn parse_block(self, input: &[u8]) -> ParseResult<RawParser> {
        let block = match (self, input.split_first()) {
            (Self::Bare(decoder), _) => {
                BlockHeader::with_max_len(0, input.len(), MAX_BLOCK_LEN, decoder)
            }
            (Self::Python, Some((&(PYTHON_TYPE_LZO1X_1 | PYTHON_TYPE_LZO1X_999), rest))) => {
                let Some(len) = read_field(rest, 0).map(|len| len as usize) else {
                    return require_block_header(PYTHON_HEADER_LEN, input, true);
                };
                if len > MAX_BLOCK_LEN {
                    return Err(FormatErrorKind::DeclaredLenOverLimit(len));
                }
                let compressed_len = input.len() - PYTHON_HEADER_LEN;
                BlockHeader {
                    uncompressed_len: Some(len),
                    ..BlockHeader::with_max_len(
                        PYTHON_HEADER_LEN,
                        compressed_len,
                        len,
                        Decoder::Lzo1x,
                    )
                }
            }
            (Self::Python, _) => {
                return Err(FormatErrorKind::for_wrong_magic(
                    input,
                    Container::PythonLzo,
                ));
            }
        };
        Ok(Item::Block(block))
    }
}

impl Parser for RawParser {
    /// Only the end of the file tells the compressed length, so this asks for ever more input.
    fn parse_item(self, input: &[u8], at_end: bool) -> ParseResult<Self> {
        if self.has_ended || (input.is_empty() && at_end) {
            Ok(Item::End)
        } else if input.len() > MAX_FILE_LEN {
            let actual = self.format.description();
            Err(FormatErrorKind::RawTooLong { actual })
        } else if at_end {
            self.format.parse_block(input)
        } else {
            Ok(Item::Need(compute_next_read_len(input.len())))
        }
    }

    fn after_block(self, _: &BlockHeader, _: usize) -> Self {
        Self {
            has_ended: true,
            ..self
        }
    }

    fn list_resync_states(self) -> [Option<Self>; 2] {
        [None, None]
    }

    fn serialize(self) -> u64 {
        let format = match self.format {
            RawFormat::Python => 0,
            RawFormat::Bare(decoder) => decoder.id(),
        };
        u64::from(self.has_ended) << 8 | u64::from(format)
    }

    fn deserialize(bits: u64) -> Option<Self> {
        let format = match bits as u8 {
            0 => RawFormat::Python,
            id => RawFormat::Bare(Decoder::from_id(id)?),
        };
        Some(Self {
            format,
            has_ended: bits >> 8 != 0,
        })
    }
}

/// The input to ask for after `len` bytes. Doubling keeps repeated parsing linear in the input.
pub fn compute_next_read_len(len: usize) -> usize {
    (2 * len).clamp(MIN_READ_LEN, MAX_FILE_LEN).max(len + 1)
}

/// Writes python-lzo's block, and returns its length.
pub fn write_python_block(
    encoder: Encoder,
    input: &[u8],
    frame: &mut [u8],
) -> Result<usize, BlockError> {
    let (header, payload) = frame.split_at_mut(PYTHON_HEADER_LEN);
    header[0] = match encoder {
        Encoder::Lzo1x => PYTHON_TYPE_LZO1X_1,
        _ => PYTHON_TYPE_LZO1X_999,
    };
    write_fields(&mut header[1..], &[input.len() as u32]);
    Ok(PYTHON_HEADER_LEN + encoder.compress(input, payload)?)
}
