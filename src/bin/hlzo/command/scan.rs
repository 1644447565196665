//! Finds the members and blocks of a file, reading only their headers where the format allows.

use anyhow::{Context, Result};
use hadoop_lzo::format::{FormatErrorKind, Item};

use hadoop_lzo::format::lzop::Header;

use super::compressed_input::CompressedInput;
use crate::io::console::Console;
use crate::stream::decode::{Extent, decode_stream};
use crate::stream::format::Format;

pub enum ScanItem {
    Member(Header),
    Block {
        uncompressed_len: usize,
        /// The compressed length without the block header. Always known for lzop.
        payload_len: Option<usize>,
    },
}

/// Calls `visit` with the offset of each item, and warns of a missing end marker.
pub fn scan_input(
    input: &mut CompressedInput,
    console: &Console,
    mut visit: impl FnMut(u64, ScanItem) -> Result<()> + Send,
) -> Result<()> {
    let name = &input.input_buffer.source().name;
    input.detect_format()?;
    if matches!(input.get_format(), Format::LzoDeflate | Format::RawLzo) {
        // An LZO bitstream does not declare its uncompressed length.
        let mut sink = |offset, block: &[u8]| {
            visit(
                offset,
                ScanItem::Block {
                    uncompressed_len: block.len(),
                    payload_len: None,
                },
            )
        };
        decode_stream(
            &mut input.input_buffer,
            &mut input.reader,
            Extent::Stream,
            &mut sink,
            1,
            None,
        )?;
    } else if let Some(offset) = scan_headers(input, visit).with_context(|| name.clone())? {
        console.report_warning(name, FormatErrorKind::AmbiguousEnd.with_offset(offset));
    }
    Ok(())
}

/// Returns the offset of the first missing end marker.
fn scan_headers(
    input: &mut CompressedInput,
    mut visit: impl FnMut(u64, ScanItem) -> Result<()>,
) -> Result<Option<u64>> {
    let CompressedInput {
        input_buffer,
        reader,
    } = input;
    loop {
        let offset = reader.cursor().offset();
        let item = reader.skip_item(input_buffer.bytes(), input_buffer.at_end())?;
        let item_end = reader.cursor().offset();
        input_buffer.advance_to(item_end)?;
        if input_buffer.offset() < item_end {
            let [available_len, frame_len] =
                [input_buffer.offset(), item_end].map(|end| (end - offset) as usize);
            return Err(FormatErrorKind::TruncatedBlock {
                available_len,
                frame_len,
            }
            .with_offset(offset)
            .into());
        }
        match item {
            Item::Need(len) => input_buffer.fill(len)?,
            Item::Member(header, _) => visit(offset, ScanItem::Member(header))?,
            Item::Padding(_) => {}
            Item::Block(block) => visit(
                offset,
                ScanItem::Block {
                    uncompressed_len: block.estimate_capacity(),
                    payload_len: Some(block.compressed_len()),
                },
            )?,
            Item::End => return Ok(reader.missing_end_marker()),
        }
    }
}
