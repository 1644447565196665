//! One lzop block: two lengths, checksums and the payload.

use super::layout::Layout;
use crate::block::{BlockError, Decoder, Encoder};
use crate::format::big_endian::{FIELD_LEN, write_fields};
use crate::format::block_header::BlockHeader;
use crate::format::checksum::Checksum;
use crate::format::error::{FormatErrorKind, verify_checksum};

/// The last bytes of a closed member: a block of length 0.
pub const END_MARKER: [u8; FIELD_LEN] = [0; _];
/// The uncompressed and the compressed length, which together give the length of the frame.
pub const LENGTHS_LEN: usize = 2 * FIELD_LEN;
/// The longest header that [`write_block`] writes, in this or any other container.
pub const MAX_WRITTEN_HEADER_LEN: usize = LENGTHS_LEN + FIELD_LEN;

#[inline]
pub fn parse_block_header(
    layout: Layout,
    uncompressed_len: u32,
    compressed_len: u32,
) -> Result<BlockHeader, FormatErrorKind> {
    let (uncompressed_len, compressed_len) = (uncompressed_len as usize, compressed_len as usize);
    if compressed_len > uncompressed_len {
        return Err(FormatErrorKind::ImpossibleLengths {
            compressed_len,
            uncompressed_len,
        });
    }
    // Equal lengths mean a stored block, for which lzop omits the checksums of the compressed data.
    let (decoder, compressed_checksum_count) = match compressed_len == uncompressed_len {
        true => (None, 0),
        false => (Some(Decoder::Lzo1x), layout.compressed_checksums().count()),
    };
    let checksum_count = layout.uncompressed_checksums().count() + compressed_checksum_count;
    let header_len = LENGTHS_LEN + FIELD_LEN * checksum_count;
    BlockHeader::with_exact_len(header_len, compressed_len, uncompressed_len, decoder)
}

/// Decodes a whole `frame` into `output`, which has exactly the declared length, and verifies it.
#[inline]
pub fn decode_block(
    layout: Layout,
    verifies_output: bool,
    block: &BlockHeader,
    frame: &[u8],
    output: &mut [u8],
) -> Result<(), FormatErrorKind> {
    let (recorded, _) = frame[LENGTHS_LEN..block.header_len].as_chunks();
    let (output_checksums, payload_checksums) =
        recorded.split_at(layout.uncompressed_checksums().count());
    let payload = block.get_payload(frame);
    verify_checksums(
        "the compressed block",
        payload,
        layout.compressed_checksums(),
        payload_checksums,
    )?;
    block.decode_payload(frame, output)?;
    undo_filter(layout.filter(), output);
    if !verifies_output {
        return Ok(());
    }
    let result = verify_checksums(
        "the block",
        output,
        layout.uncompressed_checksums(),
        output_checksums,
    );
    if result.is_err() && layout.accepts_either_checksum() {
        let other_types = layout
            .uncompressed_checksums()
            .map(|checksum| match checksum {
                Checksum::Adler32 => Checksum::Crc32,
                _ => Checksum::Adler32,
            });
        return verify_checksums("the block", output, other_types, output_checksums).or(result);
    }
    result
}

#[inline]
fn verify_checksums(
    part: &'static str,
    bytes: &[u8],
    checksums: impl Iterator<Item = Checksum>,
    recorded: &[[u8; FIELD_LEN]],
) -> Result<(), FormatErrorKind> {
    checksums
        .zip(recorded)
        .try_for_each(|(checksum, recorded)| {
            verify_checksum(checksum, part, bytes, u32::from_be_bytes(*recorded))
        })
}

fn undo_filter(distance: usize, bytes: &mut [u8]) {
    if distance > 0 {
        for index in distance..bytes.len() {
            bytes[index] = bytes[index].wrapping_add(bytes[index - distance]);
        }
    }
}

/// Writes one block, stored if `encoder` cannot shorten `input`, and returns its length. `layout`
/// has at most one checksum, of the uncompressed data.
pub fn write_block(
    encoder: Encoder,
    layout: Layout,
    input: &[u8],
    frame: &mut [u8],
) -> Result<usize, BlockError> {
    let checksum = layout.uncompressed_checksums().next();
    let header_len = checksum.map_or(LENGTHS_LEN, |_| MAX_WRITTEN_HEADER_LEN);
    let (header, payload) = frame.split_at_mut(header_len);
    let compressed_len = encoder.compress(input, payload)?.min(input.len());
    if compressed_len == input.len() {
        payload[..compressed_len].copy_from_slice(input);
    }
    let checksum = checksum.map_or(0, |checksum| checksum.compute(input));
    write_fields(
        header,
        &[input.len() as u32, compressed_len as u32, checksum],
    );
    Ok(header_len + compressed_len)
}
