//! Decides whether a file can be split. Only its first bytes count, so every task decides alike.

use std::io;

use super::scanner::BlockScanner;
use super::source::ignore_format_error;
use crate::block::{BlockError, Decoder, snappy};
use crate::format::container::Container;
use crate::format::cursor::Cursor;
use crate::format::parser::Item;

/// How many bytes of a file without a magic number must be valid as a block stream of Snappy.
const PREFIX_LEN: usize = 16 << 10;

/// Returns the start of the file if it is an lzop file or Hadoop's block stream of Snappy, and is
/// valid up to its first block. Any other file is read, or rejected, by one task.
pub fn detect_splittable_format(scanner: &mut BlockScanner) -> io::Result<Option<Cursor>> {
    scanner.preload(0, PREFIX_LEN)?;
    let prefix = scanner.preloaded.get_from(0);
    let snappy_start = Cursor::start(Container::BlockStream, Decoder::Snappy);
    Ok(match Container::from_magic(prefix) {
        Some(Container::Lzop) => {
            let first_block =
                ignore_format_error(scanner.find_next_block(&mut { Cursor::LZOP_START }))?;
            first_block.map(|_| Cursor::LZOP_START)
        }
        Some(_) => None,
        None => starts_with_snappy_chunk(snappy_start, prefix).then_some(snappy_start),
    })
}

/// Whether the first chunk has data and is valid for as far as `prefix` goes.
fn starts_with_snappy_chunk(mut cursor: Cursor, prefix: &[u8]) -> bool {
    loop {
        let input = &prefix[cursor.offset() as usize..];
        let block = match cursor.peek_item(input, true) {
            Ok(Item::Padding(next)) => {
                cursor = next;
                continue;
            }
            Ok(Item::Block(block)) if input.len() >= block.prefix_len() => block,
            _ => return false,
        };
        let is_valid = match input.get(block.header_len..block.frame_len()) {
            Some(payload) => snappy::validate(payload).is_ok(),
            None => {
                let result = snappy::validate(&input[block.header_len..]);
                prefix.len() == PREFIX_LEN && matches!(result, Err(BlockError::Truncated { .. }))
            }
        };
        let uncompressed_len =
            (block.resolve_len(input).ok()).and_then(|block| block.uncompressed_len);
        return is_valid && uncompressed_len.is_some_and(|len| len > 0);
    }
}
