//! What the header of a block says, in any container, and how its payload is decoded.

use super::error::FormatErrorKind;
use super::limits::{DEFAULT_BLOCK_LEN, MAX_BLOCK_LEN, MAX_COMPRESSION_RATIO};
use crate::block::{BlockError, Decoder, snappy};

/// The maximum length of the varint with which a Snappy bitstream declares its uncompressed length.
const SNAPPY_PREFIX_LEN: usize = 5;
/// A block of unknown length first gets this much capacity for each compressed byte.
const ESTIMATED_COMPRESSION_RATIO: usize = 8;
/// More capacity is requested only for a block that is known to be valid.
const MAX_ESTIMATED_LEN: usize = 8 << 20;

/// The lengths of one block. Its *frame* is its header followed by its payload.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockHeader {
    pub(super) header_len: usize,
    pub(super) compressed_len: usize,
    /// For a chunk of a block stream, the rest of its group, which may exceed [`MAX_BLOCK_LEN`].
    pub(super) max_uncompressed_len: usize,
    /// `None` while only the payload can tell.
    pub(super) uncompressed_len: Option<usize>,
    /// `None` for a stored block.
    pub(super) decoder: Option<Decoder>,
}

impl BlockHeader {
    /// A block whose header declares its uncompressed length.
    #[inline]
    pub(super) fn with_exact_len(
        header_len: usize,
        compressed_len: usize,
        uncompressed_len: usize,
        decoder: Option<Decoder>,
    ) -> Result<Self, FormatErrorKind> {
        check_lengths(compressed_len, uncompressed_len)?;
        Ok(Self {
            header_len,
            compressed_len,
            max_uncompressed_len: uncompressed_len,
            uncompressed_len: Some(uncompressed_len),
            decoder,
        })
    }

    /// A block whose container only bounds its uncompressed length.
    #[inline]
    pub(super) fn with_max_len(
        header_len: usize,
        compressed_len: usize,
        max_uncompressed_len: usize,
        decoder: Decoder,
    ) -> Self {
        Self {
            header_len,
            compressed_len,
            max_uncompressed_len,
            uncompressed_len: None,
            decoder: Some(decoder),
        }
    }

    /// The length of the payload.
    pub fn compressed_len(&self) -> usize {
        self.compressed_len
    }

    /// The length of header and payload together.
    #[inline]
    pub fn frame_len(&self) -> usize {
        self.header_len + self.compressed_len
    }

    /// The uncompressed length, if it is known without decoding. An LZO bitstream does not declare it.
    #[inline]
    pub fn uncompressed_len(&self) -> Option<usize> {
        self.uncompressed_len
    }

    /// The uncompressed length if it is known, and otherwise a capacity that is likely to suffice.
    #[inline]
    pub fn estimate_capacity(&self) -> usize {
        self.uncompressed_len.unwrap_or_else(|| {
            let estimate = ESTIMATED_COMPRESSION_RATIO * self.compressed_len;
            estimate
                .clamp(DEFAULT_BLOCK_LEN, MAX_ESTIMATED_LEN)
                .min(self.max_capacity())
        })
    }

    /// How much of the frame [`Self::resolve_len`] needs.
    pub(super) fn prefix_len(&self) -> usize {
        self.frame_len().min(self.header_len + SNAPPY_PREFIX_LEN)
    }

    /// Adds the uncompressed length that a Snappy payload declares. `frame` has at least
    /// [`Self::prefix_len`] bytes.
    #[inline]
    pub(super) fn resolve_len(mut self, frame: &[u8]) -> Result<Self, FormatErrorKind> {
        if let (None, Some(Decoder::Snappy)) = (self.uncompressed_len, self.decoder) {
            let prefix = &frame[self.header_len..self.prefix_len()];
            let len = snappy::plain_len(prefix).map_err(FormatErrorKind::Bitstream)?;
            if len > self.max_uncompressed_len && self.max_uncompressed_len < MAX_BLOCK_LEN {
                let max_len = self.max_uncompressed_len;
                return Err(FormatErrorKind::TooManyBytes { max_len });
            }
            check_lengths(self.compressed_len, len)?;
            self.uncompressed_len = Some(len);
        }
        Ok(self)
    }

    /// The payload within a whole `frame`.
    #[inline]
    pub(super) fn get_payload<'a>(&self, frame: &'a [u8]) -> &'a [u8] {
        &frame[self.header_len..self.frame_len()]
    }

    /// Decodes the payload of a whole `frame`, without verifying checksums. Returns the
    /// uncompressed length, or `None` if `output` is too short.
    #[inline]
    pub(super) fn decode_payload(
        &self,
        frame: &[u8],
        output: &mut [u8],
    ) -> Result<Option<usize>, FormatErrorKind> {
        if output.len() < self.estimate_capacity() {
            return Ok(None);
        }
        let payload = self.get_payload(frame);
        let Some(decoder) = self.decoder else {
            output[..payload.len()].copy_from_slice(payload);
            return Ok(Some(payload.len()));
        };
        let max_len = self.uncompressed_len.unwrap_or(self.max_capacity());
        let capacity = output.len().min(max_len);
        match (
            decoder.decompress(payload, &mut output[..capacity]),
            self.uncompressed_len,
        ) {
            (Ok(decoded_len), Some(declared_len)) if decoded_len != declared_len => {
                Err(FormatErrorKind::TooFewBytes {
                    decoded_len,
                    declared_len,
                })
            }
            (Ok(decoded_len), _) => Ok(Some(decoded_len)),
            (Err(BlockError::OutputTooSmall { .. }), _) if capacity < max_len => Ok(None),
            (Err(error), _) => Err(FormatErrorKind::from_decoder(error, max_len)),
        }
    }

    /// The capacity to ask for after [`Self::decode_payload`] found `capacity` too small. Beyond
    /// the estimate it is measured, so that a caller allocates only for a valid block.
    pub(super) fn find_required_capacity(
        &self,
        frame: &[u8],
        capacity: usize,
    ) -> Result<usize, FormatErrorKind> {
        match self.decoder {
            Some(decoder) if capacity >= self.estimate_capacity() => {
                let max_len = self.max_capacity();
                (decoder.decompress_to_vec(self.get_payload(frame), capacity, max_len))
                    .map(|uncompressed| uncompressed.len())
                    .map_err(|error| FormatErrorKind::from_decoder(error, max_len))
            }
            _ => Ok(self.estimate_capacity()),
        }
    }

    #[inline]
    pub(super) fn max_capacity(&self) -> usize {
        self.max_uncompressed_len.min(MAX_BLOCK_LEN)
    }
}

#[inline]
fn check_lengths(compressed_len: usize, uncompressed_len: usize) -> Result<(), FormatErrorKind> {
    if uncompressed_len > MAX_BLOCK_LEN {
        Err(FormatErrorKind::DeclaredLenOverLimit(uncompressed_len))
    } else if compressed_len < uncompressed_len.div_ceil(MAX_COMPRESSION_RATIO) {
        Err(FormatErrorKind::ImpossibleLengths {
            compressed_len,
            uncompressed_len,
        })
    } else {
        Ok(())
    }
}
