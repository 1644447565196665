//! The encoder's output buffer, with writes that check its capacity.

/// The output does not fit.
pub(crate) struct OutputFull;

/// A code of `len` bytes, at most four, in little-endian order.
#[derive(Clone, Copy)]
pub(crate) struct Code {
    pub(crate) bytes: u32,
    pub(crate) len: u32,
}

/// The bytes of a sequence that precede its literals.
pub(crate) struct SequenceHeader {
    pub(crate) match_code: Code,
    /// At most two bytes.
    pub(crate) literal_code: Code,
}

/// The output buffer, of which `len` bytes have been written.
pub(crate) struct Output<'a> {
    compressed: &'a mut [u8],
    len: usize,
}

impl<'a> Output<'a> {
    #[inline(always)]
    pub(crate) fn new(compressed: &'a mut [u8]) -> Self {
        Self { compressed, len: 0 }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(crate) fn get_spare_capacity(&mut self) -> &mut [u8] {
        &mut self.compressed[self.len..]
    }

    /// Commits `len` bytes that were written to the spare capacity.
    #[inline(always)]
    pub(crate) fn advance(&mut self, len: usize) {
        self.len += len;
    }

    /// Commits the next `len` bytes and returns them for the caller to fill.
    #[inline(always)]
    pub(super) fn reserve(&mut self, len: usize) -> Result<&mut [u8], OutputFull> {
        let reserved = self
            .compressed
            .get_mut(self.len..self.len + len)
            .ok_or(OutputFull)?;
        self.len += len;
        Ok(reserved)
    }

    #[inline(always)]
    pub(crate) fn write_bytes(&mut self, bytes: &[u8]) -> Result<(), OutputFull> {
        self.reserve(bytes.len())?.copy_from_slice(bytes);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn write_code(&mut self, code: Code) -> Result<(), OutputFull> {
        let (bytes, len) = (code.bytes.to_le_bytes(), code.len as usize);
        match self.compressed.get_mut(self.len..self.len + 4) {
            Some(destination) => destination.copy_from_slice(&bytes),
            None => return self.write_bytes(&bytes[..len]),
        }
        self.len += len;
        Ok(())
    }
}
