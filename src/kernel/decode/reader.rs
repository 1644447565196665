//! The input side of the slow path.

use crate::kernel::BlockError;

/// A position in a bitstream, with reads that check its bounds.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub(super) input: &'a [u8],
    /// At most `input.len()`.
    pub(super) position: usize,
    /// The literal length of the previous sequence, on which an LZO1X M1 match depends. Lengths of
    /// 4 and more are equivalent.
    pub(super) last_literal_len: usize,
}

impl<'a> Reader<'a> {
    #[inline(always)]
    pub(super) fn new(input: &'a [u8]) -> Self {
        Self {
            input,
            position: 0,
            last_literal_len: 0,
        }
    }

    #[inline(always)]
    pub(super) fn get_remaining_len(&self) -> usize {
        self.input.len() - self.position
    }

    #[inline(always)]
    pub(super) fn peek_byte(&self) -> Result<usize, BlockError> {
        match self.input.get(self.position) {
            Some(&byte) => Ok(byte.into()),
            None => Err(self.to_truncation_error()),
        }
    }

    #[inline(always)]
    pub(super) fn read_byte(&mut self) -> Result<usize, BlockError> {
        let byte = self.peek_byte()?;
        self.position += 1;
        Ok(byte)
    }

    /// Reads a little-endian integer of `byte_count` bytes, at most four.
    #[inline(always)]
    pub(super) fn read_integer(&mut self, byte_count: usize) -> Result<usize, BlockError> {
        (0..byte_count).try_fold(0, |value, index| {
            Ok(value | self.read_byte()? << (8 * index))
        })
    }

    /// Advances past the `len` literals of a sequence, and returns the position of the first.
    #[inline(always)]
    pub(super) fn skip_literals(&mut self, len: usize) -> Result<usize, BlockError> {
        if len > self.get_remaining_len() {
            return Err(self.to_truncation_error());
        }
        self.position += len;
        self.last_literal_len = len;
        Ok(self.position - len)
    }

    /// Fails if any input remains.
    #[inline(always)]
    pub(super) fn expect_end(&self) -> Result<(), BlockError> {
        match self.get_remaining_len() {
            0 => Ok(()),
            _ => Err(BlockError::TrailingData {
                position: self.position,
                compressed_len: self.input.len(),
            }),
        }
    }

    #[inline(always)]
    fn to_truncation_error(self) -> BlockError {
        BlockError::Truncated {
            compressed_len: self.input.len(),
        }
    }
}
