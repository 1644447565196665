//! Traverses the block headers of a seekable file, skipping the payloads.

use std::io;

use super::source::{ReadBuffer, ScanError, Source};
use crate::format::block_header::BlockHeader;
use crate::format::cursor::Cursor;
use crate::format::error::{FormatError, FormatErrorKind};
use crate::format::parser::Item;

/// One small read usually contains the end of a block and all of the next one's header.
pub(super) const SMALL_READ_LEN: usize = 512;

/// The blocks of a file whose blocks declare their uncompressed length. An LZO chunk does not, so a
/// `.lzo_deflate` file cannot be traversed without decoding it.
pub struct BlockScanner<'a> {
    source: &'a mut dyn Source,
    /// The range that a search has loaded with one read.
    pub(super) preloaded: ReadBuffer,
    recent: ReadBuffer,
    /// The bytes examined so far, counting a small read for each item.
    pub(super) cost: u64,
}

impl<'a> BlockScanner<'a> {
    /// Reads nothing yet.
    pub fn new(source: &'a mut dyn Source) -> Self {
        Self {
            source,
            preloaded: ReadBuffer::default(),
            recent: ReadBuffer::default(),
            cost: 0,
        }
    }

    /// The item at `cursor`; never [`Item::Need`].
    pub fn peek_item(&mut self, cursor: Cursor) -> Result<Item<Cursor>, ScanError> {
        let mut len = 1;
        loop {
            self.cost += len.max(SMALL_READ_LEN) as u64;
            let (input, at_end) = self.read_input(cursor.offset(), len)?;
            match cursor.peek_item(input, at_end)? {
                Item::Need(required_len) => len = required_len,
                item => return Ok(item),
            }
        }
    }

    /// Moves `cursor` past headers, end markers and padding to the next block. `None` means that
    /// the file has a valid end first.
    pub fn find_next_block(
        &mut self,
        cursor: &mut Cursor,
    ) -> Result<Option<BlockHeader>, ScanError> {
        loop {
            match self.peek_item(*cursor)? {
                Item::Member(_, next) | Item::Padding(next) => *cursor = next,
                Item::Block(block) => return Ok(Some(block)),
                Item::End | Item::Need(_) => return Ok(None),
            }
        }
    }

    /// Moves `cursor` past `block`, which starts there, after checking that the file contains all of it.
    /// Returns the uncompressed length.
    pub fn skip_block(
        &mut self,
        cursor: &mut Cursor,
        block: &BlockHeader,
    ) -> Result<usize, ScanError> {
        let (offset, frame_len) = (cursor.offset(), block.frame_len());
        let (prefix, _) = self.read_input(offset, block.prefix_len())?;
        let resolved = (prefix.len() >= block.prefix_len()).then(|| block.resolve_len(prefix));
        let (Some(resolved), true) = (resolved, self.has_byte(offset + frame_len as u64 - 1)?)
        else {
            return Err(self.describe_truncation(offset, frame_len)?.into());
        };
        let block = resolved.map_err(|kind| kind.with_offset(offset))?;
        let uncompressed_len = block.uncompressed_len.unwrap_or(block.max_uncompressed_len);
        *cursor = cursor.after_block(&block, uncompressed_len);
        Ok(uncompressed_len)
    }

    /// The first block with data at or after `offset`, following the blocks from `cursor`.
    pub fn scan_to_offset(
        &mut self,
        mut cursor: Cursor,
        offset: u64,
    ) -> Result<Option<Cursor>, ScanError> {
        while let Some(block) = self.find_next_block(&mut cursor)? {
            let start = cursor;
            if self.skip_block(&mut cursor, &block)? > 0 && start.offset() >= offset {
                return Ok(Some(start));
            }
        }
        Ok(None)
    }

    /// Checks that the blocks from `cursor` lead to a valid end of the file. Returns the offset of the first
    /// [ambiguous end](Cursor::is_ambiguous_end) of a member.
    pub fn scan_to_end(&mut self, mut cursor: Cursor) -> Result<Option<u64>, ScanError> {
        let mut missing_end_marker = None;
        loop {
            let item = self.peek_item(cursor)?;
            if matches!(item, Item::Member(..) | Item::End) && cursor.is_ambiguous_end() {
                missing_end_marker.get_or_insert(cursor.offset());
            }
            match item {
                Item::Member(_, next) | Item::Padding(next) => cursor = next,
                Item::Block(block) => drop(self.skip_block(&mut cursor, &block)?),
                Item::End | Item::Need(_) => return Ok(missing_end_marker),
            }
        }
    }

    /// Loads a range that will be examined throughout.
    pub(super) fn preload(&mut self, start: u64, len: usize) -> io::Result<()> {
        self.preloaded.load(self.source, start, len)
    }

    /// Returns at least `len` bytes from `offset` on, or fewer and `true` at the end of the file.
    pub(super) fn read_input(&mut self, offset: u64, len: usize) -> io::Result<(&[u8], bool)> {
        let buffer = if self.preloaded.covers(offset, len) {
            &self.preloaded
        } else {
            if !self.recent.covers(offset, len) {
                self.recent
                    .load(self.source, offset, len.max(SMALL_READ_LEN))?;
            }
            &self.recent
        };
        Ok((buffer.get_from(offset), buffer.at_end))
    }

    fn has_byte(&mut self, offset: u64) -> io::Result<bool> {
        Ok(!self.read_input(offset, 1)?.0.is_empty())
    }

    /// A source need not know its length, so this finds the end of the file by bisection.
    fn describe_truncation(&mut self, offset: u64, frame_len: usize) -> io::Result<FormatError> {
        let (mut available_len, mut excessive_len) = (0, frame_len);
        while excessive_len - available_len > 1 {
            let middle = available_len.midpoint(excessive_len);
            if self.has_byte(offset + middle as u64 - 1)? {
                available_len = middle;
            } else {
                excessive_len = middle;
            }
        }
        let kind = FormatErrorKind::TruncatedBlock {
            available_len,
            frame_len,
        };
        Ok(kind.with_offset(offset))
    }
}
