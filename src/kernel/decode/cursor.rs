//! A decoder's position in its input and output, with copies that check their bounds.

use super::copy::{WILDCOPY_OVERLENGTH, copy_exactly, copy_match_exactly, copy_match_wide};
use super::reader::Reader;
use crate::kernel::{BlockError, copy_fixed};

pub(crate) struct Cursor<'a> {
    pub(super) reader: Reader<'a>,
    pub(super) output: &'a mut [u8],
    /// At most `output.len()`.
    pub(super) output_position: usize,
    /// While the input position is under this, a valid bitstream will overwrite at least
    /// `WILDCOPY_OVERLENGTH` more bytes of `output`, or all that remain.
    pub(super) wildcopy_end: usize,
}

impl<'a> Cursor<'a> {
    #[inline(always)]
    pub(super) fn new(reader: Reader<'a>, output: &'a mut [u8], wildcopy_end: usize) -> Self {
        Self {
            reader,
            output,
            output_position: 0,
            wildcopy_end,
        }
    }

    #[inline(always)]
    pub(super) fn get_remaining_capacity(&self) -> usize {
        self.output.len() - self.output_position
    }

    /// Copies a match. An error names `position`, that of its instruction in the input.
    #[inline(always)]
    pub(super) fn copy_match(
        &mut self,
        position: usize,
        distance: usize,
        len: usize,
    ) -> Result<(), BlockError> {
        if distance.wrapping_sub(1) >= self.output_position {
            return Err(BlockError::invalid_distance(position, distance, len));
        }
        let spare_capacity = self.get_capacity_after(len)?;
        if spare_capacity >= WILDCOPY_OVERLENGTH && self.reader.position < self.wildcopy_end {
            // SAFETY: `output` has `output_position >= distance >= 1` bytes before `destination`,
            // and at least `len + WILDCOPY_OVERLENGTH` from it.
            unsafe {
                let destination = self.output.as_mut_ptr().add(self.output_position);
                copy_match_wide(destination, distance, len);
            }
        } else {
            let range = self.output_position - distance..self.output_position + len;
            copy_match_exactly(&mut self.output[range], distance);
        }
        self.output_position += len;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn copy_literals(&mut self, len: usize) -> Result<(), BlockError> {
        let spare_capacity = self.get_capacity_after(len)?;
        let start = self.reader.skip_literals(len)?;
        if len <= WILDCOPY_OVERLENGTH
            && spare_capacity.min(self.reader.get_remaining_len()) >= WILDCOPY_OVERLENGTH
            && self.reader.position < self.wildcopy_end
        {
            // SAFETY: `input` has at least `WILDCOPY_OVERLENGTH` bytes from `start`, and `output`
            // from `output_position`.
            unsafe {
                let destination = self.output.as_mut_ptr().add(self.output_position);
                copy_fixed::<WILDCOPY_OVERLENGTH>(
                    self.reader.input.as_ptr().add(start),
                    destination,
                );
            }
        } else {
            let destination = &mut self.output[self.output_position..][..len];
            copy_exactly(&self.reader.input[start..][..len], destination);
        }
        self.output_position += len;
        Ok(())
    }

    #[inline(always)]
    fn get_capacity_after(&self, len: usize) -> Result<usize, BlockError> {
        let capacity = self.output.len();
        self.get_remaining_capacity()
            .checked_sub(len)
            .ok_or(BlockError::OutputTooSmall { capacity })
    }
}
