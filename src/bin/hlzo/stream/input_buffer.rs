//! The buffered range of the compressed input.

use std::mem;

use anyhow::Result;

use crate::io::input::{Input, Source};

/// Covers the next header or many small blocks, and leaves little to move between reads.
const READ_AHEAD: usize = 16 << 10;
/// Doubles with each read, so that a tiny file zeroes only a tiny buffer.
const INITIAL_READ_AHEAD: usize = 1 << 10;
const HEADER_READ_AHEAD: usize = 64;
/// The maximum growth of the buffer for one read, regardless of the lengths that a file declares.
const MAX_READ_LEN: usize = 1 << 20;

pub struct InputBuffer<'a> {
    input: Input<'a>,
    /// The buffered bytes are `buffer[start..end]`, and begin at `offset` in the input.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    offset: u64,
    at_end: bool,
    read_ahead: usize,
}

impl<'a> InputBuffer<'a> {
    pub fn new(input: Input<'a>) -> Self {
        Self {
            input,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            offset: 0,
            at_end: false,
            read_ahead: INITIAL_READ_AHEAD,
        }
    }

    pub fn source(&self) -> &'a Source<'a> {
        self.input.source
    }

    pub fn bytes(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// The input offset of the first buffered byte.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// Whether the input ends with the buffered bytes.
    pub fn at_end(&self) -> bool {
        self.at_end
    }

    /// Reads until `len` bytes are buffered or the input ends.
    pub fn fill(&mut self, len: usize) -> Result<()> {
        while self.bytes().len() < len && !self.at_end {
            if self.start > 0 {
                self.buffer.copy_within(self.start..self.end, 0);
                (self.start, self.end) = (0, self.end - self.start);
            }
            let limit = self.end + (len - self.end + self.read_ahead).min(MAX_READ_LEN);
            let read_len = self
                .input
                .read(&mut ensure_len(&mut self.buffer, limit)[self.end..])?;
            self.end += read_len;
            self.at_end = read_len == 0;
            self.read_ahead = (2 * self.read_ahead).min(READ_AHEAD);
        }
        Ok(())
    }

    /// Discards the input before `offset`, or all of it if it is shorter.
    pub fn advance_to(&mut self, offset: u64) -> Result<()> {
        let discarded_len = (offset - self.offset).min(self.bytes().len() as u64);
        self.start += discarded_len as usize;
        self.offset += discarded_len;
        if self.offset < offset && !self.at_end {
            self.offset += self.input.skip(offset - self.offset)?;
            // After one seek another is likely, so the payload after the next header is not needed.
            self.read_ahead = HEADER_READ_AHEAD;
        }
        Ok(())
    }

    /// Moves the first `len` bytes to the start of `destination` by swapping allocations with it.
    pub fn move_prefix(&mut self, len: usize, destination: &mut Vec<u8>) {
        let rest = &self.bytes()[len..];
        let rest_len = rest.len();
        ensure_len(destination, rest_len).copy_from_slice(rest);
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.start + len, 0);
        }
        mem::swap(&mut self.buffer, destination);
        (self.start, self.end) = (0, rest_len);
        self.offset += len as u64;
    }

    /// Prepends `bytes`, which [`Self::move_prefix`] removed last.
    pub fn restore_prefix(&mut self, mut bytes: Vec<u8>) {
        self.offset -= bytes.len() as u64;
        bytes.extend_from_slice(self.bytes());
        (self.start, self.end) = (0, bytes.len());
        self.buffer = bytes;
    }
}

/// The first `len` bytes of a reused buffer. Only newly added bytes are zeroed.
pub fn ensure_len(buffer: &mut Vec<u8>, len: usize) -> &mut [u8] {
    if buffer.len() < len {
        buffer.resize(len, 0);
    }
    &mut buffer[..len]
}
