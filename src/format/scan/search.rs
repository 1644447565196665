//! Finds the first block at or after any offset of an lzop or Snappy file that has no index.
//!
//! A result depends only on the file's bytes and the offset, so the readers on both sides of a split
//! boundary get the same one. The file's first block counts as being at offset 0. `None` means
//! that the file ends before another block.

use std::io;

use super::scanner::{BlockScanner, SMALL_READ_LEN};
use super::source::{ScanError, ignore_format_error};
use crate::format::big_endian::read_field;
use crate::format::block_header::BlockHeader;
use crate::format::container::Container;
use crate::format::cursor::Cursor;
use crate::format::limits::DEFAULT_BLOCK_LEN;
use crate::format::lzop::{END_MARKER, Layout};
use crate::format::parser::Item;

/// Beyond this radius, scanning the headers of the few, long blocks costs less than a search.
const MAX_RADIUS: usize = 16 << 20;
/// The limits of one pass over the candidates, which bound the time spent on a crafted file.
const MAX_ITEMS: u64 = 100_000;
const MAX_DECODES: usize = 16;
/// The lzop flags for Adler-32 and CRC-32, of the uncompressed and of the compressed data.
const CHECKSUM_FLAG_SETS: [u32; 9] = [0, 0x1, 0x100, 0x3, 0x300, 0x101, 0x103, 0x301, 0x303];

/// The result of [`search_near_offset`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchResult {
    /// The first block. For a crafted file it can be wrong, which [`verify_split_boundary`] detects.
    Found(Option<Cursor>),
    /// No block near the offset could be verified; use [`scan_from_start`].
    NoSyncPoint,
}

/// Returns the exact result, from a scan of every header before `offset`.
pub fn scan_from_start(
    scanner: &mut BlockScanner,
    start: Cursor,
    offset: u64,
) -> Result<Option<Cursor>, ScanError> {
    match scanner.scan_to_offset(start, 0)? {
        Some(first) if offset > 0 => scanner.scan_to_offset(first, offset.max(first.offset() + 1)),
        first => Ok(first),
    }
}

/// Returns how many bytes before its offset [`search_near_offset`] reads in a typical file. A caller
/// that retains them need not seek backward.
pub fn compute_lookback_len(scanner: &mut BlockScanner, start: Cursor) -> Result<usize, ScanError> {
    let radius = scanner
        .find_next_block(&mut { start })?
        .map_or(0, compute_initial_radius);
    Ok(match start.container() {
        _ if radius > MAX_RADIUS => 0,
        // A group has the length of one `write` call, so the first says little about the others.
        Container::BlockStream => MAX_RADIUS.min(4 * radius),
        _ => radius,
    })
}

fn compute_initial_radius(first_block: BlockHeader) -> usize {
    (first_block.max_uncompressed_len.max(DEFAULT_BLOCK_LEN)).saturating_mul(2)
}

/// Searches the bytes within a radius of `offset`: 512 KiB, doubled until it exceeds the length of
/// the blocks there. The cost does not depend on `offset`.
///
/// The sync point lies before `offset`, so a false one is harmless if its chain rejoins the true
/// chain. The chain is followed as far beyond `offset`, which rejects a compressed file stored
/// inside a block: its chain is valid only until that block ends.
pub fn search_near_offset(
    scanner: &mut BlockScanner,
    start: Cursor,
    offset: u64,
) -> Result<SearchResult, ScanError> {
    let mut first = start;
    let Some(first_block) = scanner.find_next_block(&mut first)? else {
        return Ok(SearchResult::Found(None));
    };
    let other_layouts = list_other_layouts(first);
    let mut radius = compute_initial_radius(first_block);
    loop {
        let scan_start = offset.saturating_sub(radius as u64);
        if scan_start <= first.offset() {
            return scan_from_start(scanner, start, offset).map(SearchResult::Found);
        }
        if radius > MAX_RADIUS {
            return Ok(SearchResult::NoSyncPoint);
        }
        scanner.preload(scan_start, 2 * radius + SMALL_READ_LEN)?;
        let mut has_reached_limit = false;
        // A stored block omits the checksums of the compressed data, so it cannot verify a layout.
        for (states, accepts_stored_block) in [(&[first][..], true), (&other_layouts, false)] {
            let mut pass = SearchPass {
                cost_limit: scanner.cost + MAX_ITEMS * SMALL_READ_LEN as u64,
                scanner,
                offset,
                radius,
                accepts_stored_block,
                decode_count: 0,
            };
            if let found @ SearchResult::Found(_) = pass.find_sync_point(states, scan_start)? {
                return Ok(found);
            }
            has_reached_limit |= pass.has_reached_limit();
        }
        if has_reached_limit {
            return Ok(SearchResult::NoSyncPoint);
        }
        radius *= 2;
    }
}

/// The states inside lzop members whose checksums differ from those at `first`.
fn list_other_layouts(first: Cursor) -> Vec<Cursor> {
    let Some(first_layout) = first.layout() else {
        return Vec::new();
    };
    (CHECKSUM_FLAG_SETS.into_iter())
        .filter(|&flags| flags != first_layout.checksum_flags() || first_layout.filter() != 0)
        .map(|flags| Cursor::inside_member(Layout::new(flags, 0), 0))
        .collect()
}

/// Whether reading from `found`, the result of a search, is equivalent to continuing at `reached`,
/// the block to which the previous split's chain leads.
pub fn verify_split_boundary(
    scanner: &mut BlockScanner,
    reached: Option<Cursor>,
    found: Option<Cursor>,
) -> Result<bool, ScanError> {
    let (Some(reached), Some(found)) = (reached, found) else {
        return Ok(reached == found);
    };
    let (Some(actual), Some(assumed)) = (reached.layout(), found.layout()) else {
        return Ok(reached == found);
    };
    let is_equivalent = reached.offset() == found.offset()
        && actual.checksum_flags() == assumed.checksum_flags()
        && actual.filter() == assumed.filter();
    // Blocks do not show whether their member requires an end marker, so the next split's reader
    // would accept a missing one.
    if is_equivalent && assumed.may_end_anywhere() && !actual.may_end_anywhere() {
        let mut cursor = reached;
        while let Item::Block(block) = scanner.peek_item(cursor)? {
            scanner.skip_block(&mut cursor, &block)?;
        }
    }
    Ok(is_equivalent)
}

/// One pass over the preloaded bytes before `offset`.
struct SearchPass<'a, 'source> {
    scanner: &'a mut BlockScanner<'source>,
    offset: u64,
    /// The distance to search on both sides of `offset`, and the maximum block length.
    radius: usize,
    /// Whether a stored block may be the sync point.
    accepts_stored_block: bool,
    cost_limit: u64,
    decode_count: usize,
}

impl SearchPass<'_, '_> {
    /// Tries each position from `position` on in each of the parser `states`.
    fn find_sync_point(
        &mut self,
        states: &[Cursor],
        mut position: u64,
    ) -> io::Result<SearchResult> {
        while let Some(candidate) =
            (states.first()).and_then(|state| self.find_next_candidate(state.with_offset(position)))
        {
            for state in states {
                let sync_point = state.with_offset(candidate);
                if let Some(found @ SearchResult::Found(_)) =
                    ignore_format_error(self.verify_candidate(sync_point))?
                {
                    return Ok(found);
                }
                if self.has_reached_limit() {
                    return Ok(SearchResult::NoSyncPoint);
                }
            }
            position = candidate + 1;
        }
        Ok(SearchResult::NoSyncPoint)
    }

    fn has_reached_limit(&self) -> bool {
        self.decode_count >= MAX_DECODES || self.scanner.cost > self.cost_limit
    }

    /// Returns the next position before `offset` whose bytes could be the lengths of a block.
    fn find_next_candidate(&self, from: Cursor) -> Option<u64> {
        let bytes = self.scanner.preloaded.get_from(from.offset());
        let position_count = bytes.len().min((self.offset - from.offset()) as usize);
        let is_uncompressed_len = |word: u32| (1..=self.radius).contains(&(word as usize));
        (0..position_count)
            .filter(|&position| read_field(&bytes[position..], 0).is_some_and(is_uncompressed_len))
            .find(|&position| {
                matches!(from.peek_item(&bytes[position..], true),
                    Ok(Item::Block(block)) if self.accepts_stored_block || block.decoder.is_some())
            })
            .map(|position| from.offset() + position as u64)
    }

    fn verify_candidate(&mut self, sync_point: Cursor) -> Result<SearchResult, ScanError> {
        let result = self.follow_chain(sync_point)?;
        if result != SearchResult::NoSyncPoint
            && let Item::Block(block) = self.scanner.peek_item(sync_point)?
        {
            if self.is_decodable(sync_point, &block)? {
                return Ok(result);
            }
            self.decode_count += 1;
        }
        Ok(SearchResult::NoSyncPoint)
    }

    /// Scans from `cursor` to a valid end of the file, or to the end of a group that is at least
    /// `radius` bytes past `offset`.
    fn follow_chain(&mut self, mut cursor: Cursor) -> Result<SearchResult, ScanError> {
        let min_end = self.offset + self.radius as u64;
        let mut first_block = None;
        while cursor.offset() < min_end || first_block.is_none() || cursor.is_inside_group() {
            let block_end = cursor.offset();
            let Some(block) = self.scanner.find_next_block(&mut cursor)? else {
                // Apparent padding may be the end marker of a file that contains this one.
                if cursor.offset() - block_end > END_MARKER.len() as u64 {
                    return Ok(SearchResult::NoSyncPoint);
                }
                break;
            };
            if block.max_uncompressed_len > self.radius || self.scanner.cost > self.cost_limit {
                return Ok(SearchResult::NoSyncPoint);
            }
            let start = cursor;
            if self.scanner.skip_block(&mut cursor, &block)? > 0 && start.offset() >= self.offset {
                first_block.get_or_insert(start);
            }
        }
        Ok(SearchResult::Found(first_block))
    }

    fn is_decodable(&mut self, sync_point: Cursor, block: &BlockHeader) -> io::Result<bool> {
        let (frame, _) = self
            .scanner
            .read_input(sync_point.offset(), block.frame_len())?;
        let mut output = vec![0; block.max_uncompressed_len];
        Ok(frame.len() >= block.frame_len()
            && matches!(
                sync_point.decode_block(block, frame, &mut output),
                Ok(Some(1..))
            ))
    }
}
