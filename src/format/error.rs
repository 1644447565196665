//! What can be wrong with a file, and where.

use super::checksum::Checksum;
use super::container::{Container, describe_magic};
use super::limits::MAX_BLOCK_LEN;
use crate::block::BlockError;

/// An error, and the offset in the compressed input of the header or block that has it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at byte {offset}: {kind}")]
pub struct FormatError {
    /// Where the invalid header or block starts.
    pub offset: u64,
    /// What is wrong with it.
    pub kind: FormatErrorKind,
}

/// Why input cannot be read, or a setting cannot be written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message is its description")]
pub enum FormatErrorKind {
    #[error("the file is empty ({len} bytes and no data), but an lzop file has at least a header")]
    Empty { len: usize },
    #[error("not {expected}: it does not start with that format's magic number")]
    MissingMagic { expected: Container },
    #[error("this is {actual}, not {expected}")]
    OtherFormat {
        actual: &'static str,
        expected: Container,
    },
    #[error(
        "not an lzop file: it has no header, and starts like {}",
        Container::BlockStream
    )]
    MissingLzopHeader,
    #[error("the file starts like {actual}, but its first block is corrupt or truncated")]
    InvalidOtherFormat { actual: &'static str },
    #[error("the format is ambiguous: the file decodes as {first} and as {second}")]
    AmbiguousFormat {
        first: &'static str,
        second: &'static str,
    },
    #[error(
        "the file starts like {actual}, which is one block, and exceeds the limit of {MAX_BLOCK_LEN} uncompressed bytes"
    )]
    RawTooLong { actual: &'static str },
    #[error("the file is truncated: it ends {available_len} bytes into {part}")]
    TruncatedHeader {
        part: &'static str,
        available_len: usize,
    },
    #[error("the file is truncated: it ends {available_len} bytes into a {frame_len}-byte block")]
    TruncatedBlock {
        available_len: usize,
        frame_len: usize,
    },
    #[error(
        "the file is truncated: the last {missing_len} uncompressed bytes of a block are missing"
    )]
    TruncatedGroup { missing_len: u32 },
    #[error("the file is truncated: it ends between blocks, without the lzop end marker")]
    MissingEndMarker,
    #[error("the file may be truncated: an lzop member ends with no end marker")]
    AmbiguousEnd,
    #[error("the file is truncated: it has no end marker, and its index lists a block at byte {0}")]
    TruncatedBeforeIndexed(u64),
    #[error("the lzop end marker is followed by data that is neither padding nor an lzop header")]
    DataAfterEndMarker,
    #[error("{checksum} checksum of {part} is {computed:08x}, but the file records {recorded:08x}")]
    ChecksumMismatch {
        checksum: Checksum,
        part: &'static str,
        computed: u32,
        recorded: u32,
    },
    #[error("the lzop header has an unsupported {field}: {value:#x}")]
    UnsupportedHeader { field: &'static str, value: u32 },
    #[error("corrupt or oversized block: it declares {0} bytes, over the limit of {MAX_BLOCK_LEN}")]
    DeclaredLenOverLimit(usize),
    #[error(
        "corrupt or oversized block: it decodes to more than the limit of {MAX_BLOCK_LEN} bytes"
    )]
    DecodedLenOverLimit,
    #[error(
        "corrupt block: {compressed_len} compressed bytes cannot hold {uncompressed_len} uncompressed bytes"
    )]
    ImpossibleLengths {
        compressed_len: usize,
        uncompressed_len: usize,
    },
    #[error("corrupt block: it decodes to {decoded_len} bytes, but declares {declared_len}")]
    TooFewBytes {
        decoded_len: usize,
        declared_len: usize,
    },
    #[error("corrupt block: it decodes to more than the {max_len} bytes that its header allows")]
    TooManyBytes { max_len: usize },
    #[error("corrupt block: {0}")]
    Bitstream(BlockError),
    #[error("corrupt block: no chunk has type {chunk_type:#04x} and {frame_len} bytes")]
    InvalidChunkHeader { chunk_type: u8, frame_len: usize },
    #[error("a buffer size of {0} bytes leaves no capacity for data")]
    BufferTooSmall(usize),
    /// Says nothing about the input, so salvage must not skip it.
    #[error("cannot allocate {0} bytes of native memory")]
    OutOfMemory(usize),
}

impl FormatErrorKind {
    /// Adds the offset in the input.
    pub fn with_offset(self, offset: u64) -> FormatError {
        FormatError { offset, kind: self }
    }

    /// Whether the input ends where it may not.
    pub fn is_truncation(&self) -> bool {
        matches!(
            self,
            Self::TruncatedHeader { .. }
                | Self::TruncatedBlock { .. }
                | Self::TruncatedGroup { .. }
                | Self::MissingEndMarker
                | Self::TruncatedBeforeIndexed(_)
        )
    }

    /// Converts a decoder's error for a block that may decode to at most `max_len` bytes.
    pub(super) fn from_decoder(error: BlockError, max_len: usize) -> Self {
        match error {
            BlockError::OutputTooSmall { .. } if max_len >= MAX_BLOCK_LEN => {
                Self::DecodedLenOverLimit
            }
            BlockError::OutputTooSmall { .. } => Self::TooManyBytes { max_len },
            BlockError::OutOfMemory { len } => Self::OutOfMemory(len),
            other => Self::Bitstream(other),
        }
    }

    /// The error for `input` that lacks the magic number of `expected`.
    pub(super) fn for_wrong_magic(input: &[u8], expected: Container) -> Self {
        match describe_magic(input) {
            Some(actual) => Self::OtherFormat { actual, expected },
            None => Self::MissingMagic { expected },
        }
    }
}

/// Checks the `recorded` checksum of `bytes`, which messages call `part`.
#[inline]
pub(super) fn verify_checksum(
    checksum: Checksum,
    part: &'static str,
    bytes: &[u8],
    recorded: u32,
) -> Result<(), FormatErrorKind> {
    match checksum.compute(bytes) {
        computed if computed == recorded => Ok(()),
        computed => Err(FormatErrorKind::ChecksumMismatch {
            checksum,
            part,
            computed,
            recorded,
        }),
    }
}
