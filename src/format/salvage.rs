//! Resynchronizes with the blocks of any container after a corrupt range.

use super::block_header::BlockHeader;
use super::cursor::Cursor;
use super::parser::Item;

/// Random bytes often declare longer blocks, and each would have to be read to be rejected.
const MAX_CANDIDATE_LEN: usize = 1 << 20;
/// How much input to scan at a time.
const SCAN_READ_LEN: usize = 4096;
/// Verifying rejected candidates may cost this many bytes for each byte skipped, and
/// `MAX_SEARCH_COST` more, which keeps the time linear in the input.
const WORK_PER_BYTE: u64 = 4096;
const MAX_SEARCH_COST: u64 = 1 << 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResyncState {
    /// The cursor is at the item that caused the error.
    AtError,
    Scanning {
        /// Cost in bytes of verifying rejected candidates, reduced by `WORK_PER_BYTE` per skipped byte.
        search_cost: u64,
    },
}

/// The result of a search, or of verifying one position.
pub enum Resync {
    Found,
    Need(usize),
    NotFound,
}

impl ResyncState {
    /// Moves `cursor` through `input` toward the next position where reading can continue.
    pub fn find_next_block(
        &mut self,
        cursor: Cursor,
        input: &[u8],
        at_end: bool,
    ) -> (Cursor, Resync) {
        let mut search_cost = match *self {
            Self::Scanning { search_cost } => search_cost,
            Self::AtError => match skip_corrupt_block(cursor, input, at_end) {
                (_, Resync::NotFound) => 0,
                result => return result,
            },
        };
        let candidates = cursor.list_resync_cursors();
        let mut output = Vec::new();
        for position in 0..input.len() {
            for candidate in candidates
                .iter()
                .flatten()
                .map(|start| start.skip(position))
            {
                match verify_candidate(
                    candidate,
                    &input[position..],
                    at_end,
                    &mut output,
                    &mut search_cost,
                ) {
                    Resync::Found => return (candidate, Resync::Found),
                    Resync::NotFound => {}
                    Resync::Need(len) => {
                        *self = Self::Scanning { search_cost };
                        return (cursor.skip(position), Resync::Need(len.max(SCAN_READ_LEN)));
                    }
                }
            }
            search_cost = search_cost.saturating_sub(WORK_PER_BYTE);
        }
        *self = Self::Scanning { search_cost };
        let result = match at_end {
            true => Resync::NotFound,
            false => Resync::Need(SCAN_READ_LEN),
        };
        (cursor.skip(input.len()), result)
    }

    pub fn serialize(self) -> u64 {
        match self {
            Self::AtError => 0,
            Self::Scanning { search_cost } => search_cost + 1,
        }
    }

    pub fn deserialize(bits: u64) -> Self {
        match bits.checked_sub(1) {
            None => Self::AtError,
            Some(cost) => Self::Scanning {
                search_cost: cost.min(2 * MAX_SEARCH_COST),
            },
        }
    }
}

/// Tries to skip the corrupt block as a whole, so that a compressed file stored inside it is not
/// taken for the outer one. Its lengths are trusted if they lead to another header or to the end.
fn skip_corrupt_block(cursor: Cursor, input: &[u8], at_end: bool) -> (Cursor, Resync) {
    let Ok(Item::Block(block)) = cursor.peek_item(input, at_end) else {
        return (cursor, Resync::NotFound);
    };
    let block_end = cursor.after_block(&block, block.max_uncompressed_len);
    let mut probe = block_end;
    // Two items, since a zero may be an end marker or only a zero.
    for _ in 0..2 {
        let position = probe.offset().wrapping_sub(cursor.offset()) as usize;
        match input
            .get(position..)
            .map(|rest| probe.peek_item(rest, at_end))
        {
            None if !at_end => return (cursor, Resync::Need(position)),
            Some(Ok(Item::Need(len))) => return (cursor, Resync::Need(position + len)),
            Some(Ok(Item::Padding(next))) => probe = next,
            Some(Ok(_)) => return (block_end, Resync::Found),
            None | Some(Err(_)) => break,
        }
    }
    (cursor, Resync::NotFound)
}

fn verify_candidate(
    candidate: Cursor,
    input: &[u8],
    at_end: bool,
    output: &mut Vec<u8>,
    search_cost: &mut u64,
) -> Resync {
    let block = match candidate.peek_item(input, at_end) {
        Ok(Item::Member(..)) => return Resync::Found,
        Ok(Item::Need(len)) => return Resync::Need(len),
        Ok(Item::Block(block))
            if is_verifiable(candidate, &block) && *search_cost < MAX_SEARCH_COST =>
        {
            block
        }
        _ => return Resync::NotFound,
    };
    if input.len() < block.frame_len() {
        return match at_end {
            true => Resync::NotFound,
            false => Resync::Need(block.frame_len()),
        };
    }
    let Ok(block) = block.resolve_len(input) else {
        return Resync::NotFound;
    };
    let capacity =
        (block.uncompressed_len.unwrap_or(block.max_uncompressed_len)).min(MAX_CANDIDATE_LEN);
    *search_cost += (block.frame_len() + capacity) as u64;
    if output.len() < capacity {
        output.resize(capacity, 0);
    }
    // Without a declared length, any capacity up to the limit is worth trying.
    let block = BlockHeader {
        max_uncompressed_len: block.max_uncompressed_len.min(MAX_CANDIDATE_LEN),
        ..block
    };
    match candidate.decode_block(&block, input, &mut output[..capacity]) {
        Ok(Some(1..)) => Resync::Found,
        _ => Resync::NotFound,
    }
}

/// A stored lzop block without a checksum is two equal lengths, which prove nothing.
fn is_verifiable(candidate: Cursor, block: &BlockHeader) -> bool {
    let lacks_checksum =
        (candidate.layout()).is_some_and(|layout| layout.uncompressed_checksums().next().is_none());
    block.compressed_len <= MAX_CANDIDATE_LEN
        && block
            .uncompressed_len
            .is_none_or(|len| len <= MAX_CANDIDATE_LEN)
        && !(block.decoder.is_none() && lacks_checksum)
}
