//! Random access to a file, through the caller.

use std::io::{self, Read, Seek, SeekFrom};

use crate::format::error::FormatError;

/// A file that the caller provides for reads at any offset.
pub trait Source {
    /// Appends `len` bytes from `offset` on, or all that the file has there, which may be none.
    fn read_at(&mut self, offset: u64, len: usize, bytes: &mut Vec<u8>) -> io::Result<()>;
}

impl<F: Read + Seek> Source for F {
    fn read_at(&mut self, offset: u64, len: usize, bytes: &mut Vec<u8>) -> io::Result<()> {
        self.seek(SeekFrom::Start(offset))?;
        self.take(len as u64).read_to_end(bytes).map(drop)
    }
}

/// Why a scan failed.
#[derive(Debug, thiserror::Error)]
pub enum ScanError {
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is corrupt.
    #[error(transparent)]
    Format(#[from] FormatError),
}

/// Returns `None` for a format error, where that only rejects a candidate.
pub(super) fn ignore_format_error<T>(result: Result<T, ScanError>) -> io::Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(ScanError::Format(_)) => Ok(None),
        Err(ScanError::Io(error)) => Err(error),
    }
}

/// The bytes of one read.
#[derive(Default)]
pub(super) struct ReadBuffer {
    start: u64,
    bytes: Vec<u8>,
    pub at_end: bool,
}

impl ReadBuffer {
    pub fn load(&mut self, source: &mut dyn Source, start: u64, len: usize) -> io::Result<()> {
        (self.start, self.at_end) = (start, false);
        self.bytes.clear();
        source.read_at(start, len, &mut self.bytes)?;
        self.at_end = self.bytes.len() < len;
        Ok(())
    }

    /// Whether [`Self::get_from`] returns `len` bytes, or all that the file has.
    pub fn covers(&self, offset: u64, len: usize) -> bool {
        offset >= self.start && (self.at_end || self.get_from(offset).len() >= len.max(1))
    }

    pub fn get_from(&self, offset: u64) -> &[u8] {
        let position = usize::try_from(offset.wrapping_sub(self.start)).ok();
        (position.and_then(|position| self.bytes.get(position..))).unwrap_or_default()
    }
}
