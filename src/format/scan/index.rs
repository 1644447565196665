//! The `.lzo.index` file: the offset of each block in the first member of an lzop file.

use std::io;

use super::scanner::{BlockScanner, SMALL_READ_LEN};
use super::source::{ReadBuffer, ScanError, Source, ignore_format_error};
use crate::format::container::Container;
use crate::format::cursor::Cursor;
use crate::format::error::FormatErrorKind;
use crate::format::lzop::END_MARKER;
use crate::format::parser::Item;

/// The length of one entry.
pub const ENTRY_LEN: usize = 8;
/// The number of index bytes in one read: enough for 2 GiB of uncompressed data.
const PAGE_LEN: usize = 64 << 10;

/// The entry for a block at `offset`.
pub fn encode_entry(offset: u64) -> [u8; ENTRY_LEN] {
    offset.to_be_bytes()
}

/// Returns the offset of the next block to list, starting from `Cursor::LZOP_START`.
///
/// Only the first member is listed, since hadoop-lzo's readers stop at its end. The rest is scanned
/// too, so `None` also means that the end of the file is valid.
pub fn find_next_offset(
    scanner: &mut BlockScanner,
    cursor: &mut Cursor,
) -> Result<Option<u64>, ScanError> {
    if cursor.layout().is_none() {
        *cursor = find_header_end(scanner)?;
    }
    let Item::Block(block) = scanner.peek_item(*cursor)? else {
        return scanner.scan_to_end(*cursor).map(|_| None);
    };
    let offset = cursor.offset();
    scanner.skip_block(cursor, &block)?;
    Ok(Some(offset))
}

fn find_header_end(scanner: &mut BlockScanner) -> Result<Cursor, ScanError> {
    // Kept in memory, since returning to the start for each split boundary would cost a seek.
    if !scanner.preloaded.covers(0, 1) {
        scanner.preload(0, SMALL_READ_LEN)?;
    }
    match scanner.peek_item(Cursor::LZOP_START)? {
        Item::Member(_, cursor) => Ok(cursor),
        _ => Err(FormatErrorKind::MissingMagic {
            expected: Container::Lzop,
        }
        .with_offset(0)
        .into()),
    }
}

/// How much of its file a valid index lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// Every block.
    WholeFile,
    /// Every block of the first member; others follow.
    FirstMember,
    /// Only some blocks at the start, or none.
    Partial,
}

/// Why an index cannot be used. Each message follows the index's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message is its description")]
pub enum IndexErrorKind {
    #[error("is corrupt: its length, {0}, is not a multiple of {ENTRY_LEN}")]
    PartialEntry(u64),
    #[error("is corrupt: it lists byte {offset} after byte {previous}")]
    OutOfOrder { previous: u64, offset: u64 },
    #[error("does not match the file: it lists byte {0}, past the end")]
    PastEnd(u64),
    #[error("does not match the file: the block that it lists at byte {0} is not there")]
    Stale(u64),
}

/// Why an index could not be used.
#[derive(Debug, thiserror::Error)]
pub enum IndexError {
    /// The index is invalid; the file can be read without it.
    #[error(transparent)]
    Invalid(#[from] IndexErrorKind),
    /// The file is corrupt, or truncated as the index shows, or a source failed.
    #[error(transparent)]
    Scan(#[from] ScanError),
}

impl From<io::Error> for IndexError {
    fn from(error: io::Error) -> Self {
        Self::Scan(error.into())
    }
}

/// An existing index. It is read a page at a time, so its size costs no memory.
pub struct Index<'a> {
    source: &'a mut dyn Source,
    entry_count: u64,
    page: ReadBuffer,
}

impl<'a> Index<'a> {
    /// Reads nothing yet; `len` is the length of the index file.
    pub fn new(source: &'a mut dyn Source, len: u64) -> Result<Self, IndexErrorKind> {
        if !len.is_multiple_of(ENTRY_LEN as u64) {
            return Err(IndexErrorKind::PartialEntry(len));
        }
        Ok(Self {
            source,
            entry_count: len / ENTRY_LEN as u64,
            page: ReadBuffer::default(),
        })
    }

    /// [`Self::check_ends`], and that all entries increase. It stops at the first that does not.
    pub fn check(
        &mut self,
        scanner: &mut BlockScanner,
        file_len: u64,
    ) -> Result<Coverage, IndexError> {
        let coverage = self.check_ends(scanner, file_len)?;
        self.align_offsets(scanner, file_len, &mut [])?;
        Ok(coverage)
    }

    /// Replaces each of the increasing `offsets` with the first entry at or after it, other than
    /// the file's first block, and returns how many have one.
    ///
    /// It reads the index once and checks its order. Of the file it reads only the header, so the
    /// reader of each split must verify its entry, as [`Self::find_block_at_or_after`] does.
    pub fn align_offsets(
        &mut self,
        scanner: &mut BlockScanner,
        file_len: u64,
        offsets: &mut [u64],
    ) -> Result<usize, IndexError> {
        let mut previous = find_header_end(scanner)?.offset();
        let mut aligned_count = 0;
        for entry_index in 0..self.entry_count {
            let offset = self.read_entry(entry_index)?;
            match entry_index {
                0 if offset != previous => return Err(IndexErrorKind::Stale(offset).into()),
                1.. if offset <= previous => {
                    return Err(IndexErrorKind::OutOfOrder { previous, offset }.into());
                }
                _ if offset >= file_len => {
                    self.check_ends(scanner, file_len)?; // Detects a truncated file.
                    return Err(IndexErrorKind::PastEnd(offset).into());
                }
                0 => {}
                1.. => {
                    while offsets
                        .get(aligned_count)
                        .is_some_and(|&next| next <= offset)
                    {
                        offsets[aligned_count] = offset;
                        aligned_count += 1;
                    }
                }
            }
            previous = offset;
        }
        Ok(aligned_count)
    }

    /// [`Self::check`], and that the entries are the file's blocks, which requires a scan of all headers.
    pub fn check_every_entry(
        &mut self,
        scanner: &mut BlockScanner,
        file_len: u64,
    ) -> Result<Coverage, IndexError> {
        let coverage = self.check(scanner, file_len)?;
        let mut cursor = Cursor::LZOP_START;
        for entry_index in 0..self.entry_count {
            let listed = self.read_entry(entry_index)?;
            if find_next_offset(scanner, &mut cursor)? != Some(listed) {
                return Err(IndexErrorKind::Stale(listed).into());
            }
        }
        Ok(coverage)
    }

    /// Compares the first and last entries with the file, in a few small reads.
    pub fn check_ends(
        &mut self,
        scanner: &mut BlockScanner,
        file_len: u64,
    ) -> Result<Coverage, IndexError> {
        let first = find_header_end(scanner)?;
        let Some(last) = self.entry_count.checked_sub(1) else {
            return Ok(compute_coverage(scanner, first)?);
        };
        let listed_first = self.read_entry(0)?;
        if listed_first != first.offset() {
            return Err(IndexErrorKind::Stale(listed_first).into());
        }
        let listed_last = self.read_entry(last)?;
        if listed_last >= file_len {
            return Err(match self.is_unterminated(scanner, first, file_len)? {
                true => ScanError::from(
                    FormatErrorKind::TruncatedBeforeIndexed(listed_last).with_offset(file_len),
                )
                .into(),
                false => IndexErrorKind::PastEnd(listed_last).into(),
            });
        }
        let block_end = skip_valid_block(scanner, first.with_offset(listed_last))?;
        let coverage = match block_end {
            Some(cursor) => ignore_format_error(compute_coverage(scanner, cursor))?,
            None => None,
        };
        Ok(coverage.ok_or(IndexErrorKind::Stale(listed_last))?)
    }

    /// The result that [`search::scan_from_start`](super::search::scan_from_start) would return for `offset`,
    /// after verifying that the previous entry leads to it. `None` means that the index ends earlier.
    pub fn find_block_at_or_after(
        &mut self,
        scanner: &mut BlockScanner,
        offset: u64,
    ) -> Result<Option<Cursor>, IndexError> {
        let entry_index = self.count_entries_before(offset)?.max(1);
        if entry_index >= self.entry_count {
            return Ok(None);
        }
        let member = find_header_end(scanner)?;
        let previous = member.with_offset(self.read_entry(entry_index - 1)?);
        let listed = self.read_entry(entry_index)?;
        match skip_valid_block(scanner, previous)? {
            Some(found)
                if found.offset() == listed && skip_valid_block(scanner, found)?.is_some() =>
            {
                Ok(Some(found))
            }
            _ => Err(IndexErrorKind::Stale(listed).into()),
        }
    }

    /// Whether the file lacks an end marker. Its last bytes may be zeros that belong to a block.
    fn is_unterminated(
        &mut self,
        scanner: &mut BlockScanner,
        member: Cursor,
        file_len: u64,
    ) -> io::Result<bool> {
        let marker_offset = file_len.saturating_sub(END_MARKER.len() as u64);
        if !scanner
            .read_input(marker_offset, END_MARKER.len())?
            .0
            .starts_with(&END_MARKER)
        {
            return Ok(true);
        }
        let last_inside = self.count_entries_before(file_len)?.saturating_sub(1);
        let block_end =
            skip_valid_block(scanner, member.with_offset(self.read_entry(last_inside)?))?;
        Ok(block_end.is_some_and(|cursor| cursor.offset() == file_len))
    }

    /// Counts the entries before `offset`. Even if they are out of order, the entries at that index
    /// and the previous one are on opposite sides of `offset`.
    fn count_entries_before(&mut self, offset: u64) -> io::Result<u64> {
        let (mut low, mut high) = (0, self.entry_count);
        while low < high {
            let middle = low.midpoint(high);
            if self.read_entry(middle)? < offset {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        Ok(low)
    }

    fn read_entry(&mut self, entry_index: u64) -> io::Result<u64> {
        let position = entry_index * ENTRY_LEN as u64;
        if !self.page.covers(position, ENTRY_LEN) {
            self.page
                .load(self.source, position - position % PAGE_LEN as u64, PAGE_LEN)?;
        }
        let bytes = self.page.get_from(position).first_chunk();
        let make_error = || io::Error::other("the index was truncated while it was being read");
        bytes
            .copied()
            .map(u64::from_be_bytes)
            .ok_or_else(make_error)
    }
}

/// The cursor after the block at `cursor`, if a complete block starts there.
fn skip_valid_block(scanner: &mut BlockScanner, mut cursor: Cursor) -> io::Result<Option<Cursor>> {
    let Some(Item::Block(block)) = ignore_format_error(scanner.peek_item(cursor))? else {
        return Ok(None);
    };
    Ok(ignore_format_error(scanner.skip_block(&mut cursor, &block))?.map(|_| cursor))
}

/// Computes the coverage from the item after the last listed block.
fn compute_coverage(scanner: &mut BlockScanner, listed_end: Cursor) -> Result<Coverage, ScanError> {
    let mut cursor = listed_end;
    Ok(match scanner.find_next_block(&mut cursor)? {
        None => Coverage::WholeFile,
        Some(_) if cursor == listed_end => Coverage::Partial,
        Some(_) => Coverage::FirstMember,
    })
}
