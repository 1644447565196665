//! Finds the container of a file whose first item is invalid in the expected container.
//!
//! A magic number decides at once. A container without one counts only if its first block decodes
//! exactly, and if no other such container's does, so that a corrupt file is not taken for another format.

use super::big_endian::read_field;
use super::block_header::BlockHeader;
use super::block_stream::GROUP_HEADER_LEN;
use super::container::{Container, describe_magic};
use super::cursor::Cursor;
use super::error::{FormatError, FormatErrorKind};
use super::limits::{MAX_BLOCK_LEN, compute_max_compressed_len};
use super::parser::Item;
use super::raw::{PYTHON_HEADER_LEN, RawFormat, compute_next_read_len};
use crate::block::{BlockError, Decoder, snappy};

/// More leading zeros than raw LZO1X can have: 64 MiB of literals take 263,172 for their length.
pub const MAX_LEADING_ZEROS: usize = 1 << 19;
/// A shorter file is too likely to be the start of a valid bitstream by chance to be named as one.
const MIN_NAMED_PREFIX_LEN: usize = 256;
const LZO1X_END_MARKER: [u8; 3] = [0x11, 0, 0];

/// The containers without a magic number, with their names in messages.
const CANDIDATES: [(Container, Decoder, &str); 5] = [
    (
        Container::BlockStream,
        Decoder::Lzo1x,
        "a Hadoop block stream of LZO1X",
    ),
    (
        Container::BlockStream,
        Decoder::Snappy,
        "a Hadoop block stream of Snappy",
    ),
    (Container::PythonLzo, Decoder::Lzo1x, "a python-lzo block"),
    (Container::Raw, Decoder::Snappy, "raw Snappy"),
    (Container::Raw, Decoder::Lzo1x, "raw LZO1X"),
];

pub enum Detection {
    /// The start of the file in its container.
    Found(Cursor),
    /// Call again with this many bytes of input in all, or with all that the file has.
    Need(usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Probe {
    Valid,
    /// Valid for as far as the input goes.
    Incomplete,
    OverLimit,
    Invalid,
}

/// Detects the container of `input`, the start of a file in which `expected` met `error`.
pub fn detect_container(
    expected: Cursor,
    error: FormatError,
    input: &[u8],
    at_end: bool,
) -> Result<Detection, FormatError> {
    if !at_end && input.len() < compute_next_read_len(0) {
        return Ok(Detection::Need(compute_next_read_len(0)));
    }
    match Container::from_magic(input) {
        Some(container) if container == expected.container() => return Err(error),
        Some(container) => {
            return Ok(Detection::Found(Cursor::start(
                container,
                expected.decoder(),
            )));
        }
        None => {}
    }
    // Go's lzop writer leaves only an end marker when nothing was written to it.
    if expected.container() == Container::Lzop && at_end && input == [0; 4] {
        return Err(FormatErrorKind::Empty { len: input.len() }.with_offset(0));
    }
    if input.iter().take_while(|&&byte| byte == 0).count() > MAX_LEADING_ZEROS {
        return Err(error);
    }
    let mut probes = Vec::new();
    for (container, decoder, name) in CANDIDATES {
        let cursor = Cursor::start(container, decoder);
        // LZO1X's decoder accepts many bitstreams of other LZO families, and returns wrong bytes.
        let is_other_family =
            matches!(expected.decoder(), Decoder::System(_)) && decoder == Decoder::Lzo1x;
        if cursor != expected && !is_other_family {
            let probe =
                probe_container(cursor, input, at_end).map_err(|kind| kind.with_offset(0))?;
            probes.push((probe, cursor, name));
        }
    }
    let find = |expected_probe| {
        probes
            .iter()
            .filter(move |(probe, ..)| *probe == expected_probe)
    };
    let mut valid = find(Probe::Valid);
    let kind = match (valid.next(), valid.next()) {
        (Some(&(_, cursor, _)), None) => return Ok(Detection::Found(cursor)),
        (Some(&(.., first)), Some(&(.., second))) => {
            FormatErrorKind::AmbiguousFormat { first, second }
        }
        _ if !at_end && find(Probe::Incomplete).next().is_some() => {
            return Ok(Detection::Need(compute_next_read_len(input.len())));
        }
        _ => match explain_failure(expected, &error.kind, input, &probes) {
            Some(kind) => kind,
            None => return Err(error),
        },
    };
    Err(kind.with_offset(0))
}

/// Returns an error that says more than `expected_error`, if the file resembles another format.
fn explain_failure(
    expected: Cursor,
    expected_error: &FormatErrorKind,
    input: &[u8],
    probes: &[(Probe, Cursor, &'static str)],
) -> Option<FormatErrorKind> {
    if let Some(actual) = describe_magic(input) {
        let expected = expected.container();
        return Some(FormatErrorKind::OtherFormat { actual, expected });
    }
    if *expected_error == FormatErrorKind::MissingLzopHeader {
        let actual = Container::BlockStream.description();
        return Some(FormatErrorKind::InvalidOtherFormat { actual });
    }
    if has_block_stream_header(input) {
        return None;
    }
    probes.iter().find_map(|&(probe, _, actual)| match probe {
        Probe::OverLimit => Some(FormatErrorKind::RawTooLong { actual }),
        Probe::Incomplete if input.len() >= MIN_NAMED_PREFIX_LEN && input[0] != 0 => {
            Some(FormatErrorKind::InvalidOtherFormat { actual })
        }
        _ => None,
    })
}

/// Fails only if memory is exhausted.
fn probe_container(start: Cursor, input: &[u8], at_end: bool) -> Result<Probe, FormatErrorKind> {
    let raw_format = match start.container() {
        Container::BlockStream => return probe_block_stream(start, input, at_end),
        Container::PythonLzo => RawFormat::Python,
        _ => RawFormat::Bare(start.decoder()),
    };
    let block = match raw_format.parse_block(input) {
        Ok(Item::Block(block)) => block,
        _ => return Ok(Probe::Invalid),
    };
    if input.len() > compute_max_compressed_len(MAX_BLOCK_LEN) {
        return Ok(Probe::OverLimit);
    }
    Ok(match measure_payload(&block, block.get_payload(input))? {
        // One zero byte is empty raw Snappy, and also any block stream that is truncated there.
        Ok(0) if input.len() == 1 => Probe::Invalid,
        Ok(len)
            if block
                .uncompressed_len
                .is_some_and(|declared_len| declared_len != len) =>
        {
            Probe::Invalid
        }
        Ok(_) if raw_format == RawFormat::Bare(Decoder::Lzo1x) && is_prefixed_lzo1x(input)? => {
            Probe::Invalid
        }
        Ok(_) if at_end => Probe::Valid,
        Ok(_) | Err(BlockError::Truncated { .. }) => Probe::Incomplete,
        Err(BlockError::OutputTooSmall { .. }) if block.uncompressed_len.is_none() => {
            Probe::OverLimit
        }
        Err(_) => Probe::Invalid,
    })
}

fn probe_block_stream(
    mut cursor: Cursor,
    input: &[u8],
    at_end: bool,
) -> Result<Probe, FormatErrorKind> {
    let (block, frame) = loop {
        let rest = &input[cursor.offset() as usize..];
        match cursor.peek_item(rest, at_end) {
            Ok(Item::Padding(next)) => cursor = next,
            Ok(Item::Block(block)) => break (block, rest),
            Ok(Item::Need(_)) => return Ok(Probe::Incomplete),
            _ => return Ok(Probe::Invalid),
        }
    };
    let is_complete = frame.len() >= block.frame_len();
    let payload = &frame[block.header_len..frame.len().min(block.frame_len())];
    Ok(match (measure_payload(&block, payload)?, is_complete) {
        (Ok(1..), true) => Probe::Valid,
        (Err(BlockError::Truncated { .. }), false) => Probe::Incomplete,
        _ => Probe::Invalid,
    })
}

/// Returns the length that `payload`, which may be incomplete, decodes to. The outer error is for
/// exhausted memory.
fn measure_payload(
    block: &BlockHeader,
    payload: &[u8],
) -> Result<Result<usize, BlockError>, FormatErrorKind> {
    let capacity = block.max_capacity();
    if block.decoder != Some(Decoder::Snappy) {
        return measure_lzo1x(payload, capacity);
    }
    Ok(
        match (snappy::plain_len(payload), snappy::validate(payload)) {
            (Ok(len), Ok(()) | Err(BlockError::Truncated { .. })) if len > capacity => {
                Err(BlockError::OutputTooSmall { capacity })
            }
            (len, validity) => validity.and(len),
        },
    )
}

fn measure_lzo1x(
    payload: &[u8],
    max_len: usize,
) -> Result<Result<usize, BlockError>, FormatErrorKind> {
    match Decoder::Lzo1x.decompress_to_vec(payload, 0, max_len) {
        Err(BlockError::OutOfMemory { len }) => Err(FormatErrorKind::OutOfMemory(len)),
        result => Ok(result.map(|uncompressed| uncompressed.len())),
    }
}

/// Whether the file is a block stream or a python-lzo block with a corrupt field.
///
/// An LZO1X decoder takes such a header for the start of a literal run, and can then synchronize
/// with the real instructions and reach the end marker. Returns true if a length field matches the
/// bitstream, or if the python-lzo header parses.
fn is_prefixed_lzo1x(input: &[u8]) -> Result<bool, FormatErrorKind> {
    let chunk_end = read_field(input, 1).and_then(|len| GROUP_HEADER_LEN.checked_add(len as usize));
    let chunk = chunk_end.and_then(|end| input.get(GROUP_HEADER_LEN..end));
    if chunk
        .is_some_and(|chunk| has_block_stream_header(input) || chunk.ends_with(&LZO1X_END_MARKER))
    {
        return Ok(true);
    }
    let has_python_type = RawFormat::Python.parse_block(input).is_ok()
        || matches!(
            RawFormat::Python.parse_block(input),
            Err(FormatErrorKind::DeclaredLenOverLimit(_))
        );
    let python_len = input.get(1..).and_then(|rest| read_field(rest, 0));
    for (header_len, declared_len, accepts_any_len) in [
        (GROUP_HEADER_LEN, read_field(input, 0), false),
        (PYTHON_HEADER_LEN, python_len, has_python_type),
    ] {
        let Some(payload) = input.get(header_len..) else {
            continue;
        };
        let payload = match measure_lzo1x(payload, MAX_BLOCK_LEN)? {
            Err(BlockError::TrailingData { position, .. }) => &payload[..position],
            Err(_) => continue,
            Ok(_) => payload,
        };
        if measure_lzo1x(payload, MAX_BLOCK_LEN)?
            .is_ok_and(|len| accepts_any_len || Some(len as u32) == declared_len)
        {
            return Ok(true);
        }
    }
    // A python-lzo header that is plausible as a whole, before a corrupt bitstream.
    Ok(RawFormat::Python.parse_block(input).is_ok())
}

fn has_block_stream_header(input: &[u8]) -> bool {
    let item = Cursor::start(Container::BlockStream, Decoder::Lzo1x).peek_item(input, true);
    matches!(item, Ok(Item::Block(_)))
}
