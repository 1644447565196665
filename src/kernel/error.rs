//! Why a bitstream cannot be decoded or written.

use crate::pool::AllocationError;

/// What is wrong with a bitstream, or with the capacity of the output buffer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BlockError {
    /// The result does not fit.
    #[error("the result does not fit in {capacity} bytes")]
    OutputTooSmall {
        /// The length of the output buffer.
        capacity: usize,
    },
    /// The input ends early.
    #[error("the compressed data ends inside an instruction, after {compressed_len} bytes")]
    Truncated {
        /// The length of the input.
        compressed_len: usize,
    },
    /// A match refers to bytes before the start of the output, or has a distance of 0.
    #[error(
        "the compressed data is invalid: the match at input position {position} has distance \
         {distance} and length {len}, which is outside the output decoded so far"
    )]
    InvalidDistance {
        /// The position of the instruction in the input.
        position: usize,
        /// The distance of the match.
        distance: u32,
        /// The length of the match, limited to `u32::MAX`.
        len: u32,
    },
    /// A Snappy element extends past the declared uncompressed length.
    #[error(
        "the compressed data is invalid: the element at input position {position} has length \
         {len}, but only {remaining_len} bytes of the declared length remain"
    )]
    InvalidLength {
        /// The position of the element in the input.
        position: usize,
        /// The length of the match or the literals, limited to `u32::MAX`.
        len: u32,
        /// The declared length minus the bytes decoded before the element.
        remaining_len: u32,
    },
    /// Snappy's declared uncompressed length has more than 32 bits.
    #[error(
        "the compressed data is invalid: the length prefix at input position 0 exceeds 32 bits"
    )]
    InvalidLengthPrefix,
    /// Bytes follow the end of the bitstream.
    #[error(
        "the compressed data is invalid: the bitstream ends at input position {position}, but the \
         input has {compressed_len} bytes"
    )]
    TrailingData {
        /// The end of the bitstream in the input.
        position: usize,
        /// The length of the input.
        compressed_len: usize,
    },
    /// The system's liblzo2 rejected the input. It reports no position.
    #[error("the compressed data is invalid: liblzo2 returned status {status}")]
    Liblzo2 {
        /// The `LZO_E_*` code.
        status: i32,
    },
    /// The format cannot record so long an input.
    #[error(
        "Snappy cannot hold {uncompressed_len} bytes in one block; the limit is 4 GiB minus one byte"
    )]
    InputTooLong {
        /// The length of the input.
        uncompressed_len: usize,
    },
    /// The compression level is out of range.
    #[error("the compression level is {level}, but must be from 1 to 9")]
    InvalidLevel {
        /// The level that was passed.
        level: u8,
    },
    /// The system has no memory for a working buffer.
    #[error("cannot allocate {len} bytes of native memory")]
    OutOfMemory {
        /// The size of the allocation that failed.
        len: usize,
    },
    /// This build lacks the Cargo feature `lzo1x-999`.
    #[error("LZO1X_999 is left out of this build (Cargo feature lzo1x-999); use LZO1X_1")]
    NoLzo1x999,
}

impl BlockError {
    #[inline(always)]
    pub(super) fn invalid_distance(position: usize, distance: usize, len: usize) -> Self {
        Self::InvalidDistance {
            position,
            distance: saturate_to_u32(distance),
            len: saturate_to_u32(len),
        }
    }

    #[inline(always)]
    pub(super) fn invalid_length(position: usize, len: usize, remaining_len: usize) -> Self {
        Self::InvalidLength {
            position,
            len: saturate_to_u32(len),
            remaining_len: saturate_to_u32(remaining_len),
        }
    }
}

#[inline(always)]
fn saturate_to_u32(value: usize) -> u32 {
    u32::try_from(value).unwrap_or(u32::MAX)
}

impl From<AllocationError> for BlockError {
    fn from(AllocationError { len }: AllocationError) -> Self {
        Self::OutOfMemory { len }
    }
}
