//! Decodes one stream.
//!
//! Several threads decode while the blocks match their headers. One thread decodes the rest: the end
//! of the stream, and everything from a corrupt, oversized or mispredicted block on. Results and
//! messages are therefore the same for any number of threads.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Result};
use hadoop_lzo::format::lzop::Header;
use hadoop_lzo::format::{Container, FormatError, FormatErrorKind, Item, Progress, Reader};

use super::input_buffer::{InputBuffer, ensure_len};
use super::pipeline;
use crate::io::console::Console;
use crate::io::output::Output;

/// A job takes no more blocks once it has this many compressed or uncompressed bytes.
const JOB_LEN: usize = 512 << 10;
/// Longer blocks are decoded one at a time, so that threads do not multiply their memory.
const MAX_PARALLEL_BLOCK_LEN: usize = 4 << 20;
/// Further corrupt ranges are counted, but not reported one by one.
const MAX_CORRUPTION_REPORTS: u64 = 100;

/// The consumer of verified bytes.
pub trait Sink: Send {
    /// Receives the data of the blocks from input `offset` on: of one block, if there is one
    /// thread.
    fn write_blocks(&mut self, offset: u64, uncompressed: &[u8]) -> Result<()>;

    /// Called before waiting for input.
    fn flush_blocks(&mut self) -> Result<()> {
        Ok(())
    }
}

impl Sink for Output {
    fn write_blocks(&mut self, _: u64, uncompressed: &[u8]) -> Result<()> {
        self.write(uncompressed)
    }

    fn flush_blocks(&mut self) -> Result<()> {
        self.flush()
    }
}

impl<F: FnMut(u64, &[u8]) -> Result<()> + Send> Sink for F {
    fn write_blocks(&mut self, offset: u64, uncompressed: &[u8]) -> Result<()> {
        self(offset, uncompressed)
    }
}

#[derive(Default)]
pub struct DecodeSummary {
    pub uncompressed_len: u64,
    pub corrupt_range_count: u64,
    pub skipped_len: u64,
    /// The offset at which the first lzop member without an end marker ends.
    pub missing_end_marker: Option<u64>,
    /// Whether decoding stopped before the header of another lzop member.
    pub has_next_member: bool,
}

impl DecodeSummary {
    /// Whether nothing suggests that data is missing.
    pub fn is_complete(&self) -> bool {
        self.corrupt_range_count == 0 && self.missing_end_marker.is_none()
    }
}

/// How much of the input to decode.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Stream,
    /// Up to the next lzop header. This cannot be combined with salvage.
    Member,
}

/// The lzop header that the input continues with, if it is valid, and the reader after it. End
/// markers and padding before the header are consumed; the header is not.
pub fn peek_header(
    input_buffer: &mut InputBuffer,
    reader: &mut Reader,
) -> Result<Option<(Header, Reader)>> {
    while reader.is_synchronized() && reader.cursor().container() == Container::Lzop {
        let mut lookahead = *reader;
        match lookahead.skip_item(input_buffer.bytes(), input_buffer.at_end()) {
            Ok(Item::Need(len)) => input_buffer.fill(len)?,
            Ok(Item::Padding(next)) => {
                *reader = lookahead;
                input_buffer.advance_to(next.offset())?;
            }
            Ok(Item::Member(header, next)) => return Ok(Some((header, Reader::resume(next)))),
            _ => break,
        }
    }
    Ok(None)
}

/// Provides what [`Progress::Need`] asks for: first the input, then the output's capacity.
pub fn satisfy_need(
    input_buffer: &mut InputBuffer,
    input_len: usize,
    output: &mut Vec<u8>,
    capacity: usize,
) -> Result<()> {
    input_buffer.fill(input_len)?;
    // A declared length is allocated only when the whole block is buffered.
    if input_buffer.bytes().len() >= input_len {
        ensure_len(output, capacity);
    }
    Ok(())
}

/// Decodes the `extent` of the input. With a `salvage` console, corrupt ranges are reported there
/// and skipped.
pub fn decode_stream(
    input_buffer: &mut InputBuffer,
    reader: &mut Reader,
    extent: Extent,
    sink: &mut impl Sink,
    thread_count: usize,
    salvage: Option<&Console>,
) -> Result<DecodeSummary> {
    let name = &input_buffer.source().name;
    let mut summary = DecodeSummary::default();
    let mut may_use_threads = thread_count > 1;
    let mut uncompressed = Vec::new();
    let mut pending_error: Option<FormatError> = None;
    loop {
        if may_use_threads && reader.is_synchronized() {
            may_use_threads = false;
            summary.uncompressed_len +=
                decode_in_parallel(input_buffer, reader, extent, sink, thread_count)?;
        }
        if extent == Extent::Member {
            sink.flush_blocks()?;
            if peek_header(input_buffer, reader)?.is_some() {
                let cursor = reader.cursor();
                summary.missing_end_marker = cursor.is_ambiguous_end().then(|| cursor.offset());
                summary.has_next_member = true;
                return Ok(summary);
            }
        }
        let progress = reader.read(
            input_buffer.bytes(),
            input_buffer.at_end(),
            &mut uncompressed,
        );
        input_buffer.advance_to(reader.cursor().offset())?;
        let (offset, uncompressed_len) = match progress {
            Ok(Progress::Need { input, room }) => {
                if input_buffer.bytes().len() < input {
                    sink.flush_blocks()?;
                }
                satisfy_need(input_buffer, input, &mut uncompressed, room)?;
                continue;
            }
            Ok(Progress::Member) => continue,
            Ok(Progress::Decoded { plain_len, start }) => (start.offset(), Some(plain_len)),
            Ok(Progress::End) => (input_buffer.offset(), None),
            Err(error)
                if salvage.is_some() && !matches!(error.kind, FormatErrorKind::OutOfMemory(_)) =>
            {
                may_use_threads = false;
                pending_error.get_or_insert(error);
                reader.skip_corrupt_range();
                continue;
            }
            Err(error) => return Err(error).with_context(|| name.clone()),
        };
        if let Some((error, console)) = pending_error.take().zip(salvage) {
            if uncompressed_len.is_none() && summary.uncompressed_len == 0 {
                return Err(error).with_context(|| format!("{name}: nothing can be salvaged"));
            }
            let skipped_len = offset - error.offset;
            summary.skipped_len += skipped_len;
            summary.corrupt_range_count += 1;
            if summary.corrupt_range_count <= MAX_CORRUPTION_REPORTS {
                console.report_warning(name, format_args!("{error}; skipped {skipped_len} bytes"));
            }
        }
        let Some(uncompressed_len) = uncompressed_len else {
            summary.missing_end_marker = reader.missing_end_marker();
            return Ok(summary);
        };
        sink.write_blocks(offset, &uncompressed[..uncompressed_len])?;
        summary.uncompressed_len += uncompressed_len as u64;
    }
}

/// Whole blocks and their uncompressed data.
#[derive(Default)]
struct Job {
    /// The reader's state before the blocks, and its expected state after them.
    states: Option<(Reader, Reader)>,
    compressed: Vec<u8>,
    compressed_len: usize,
    uncompressed: Vec<u8>,
    uncompressed_len: usize,
    is_decoded: bool,
}

/// Decodes on several threads, up to the first job that fails. Returns the uncompressed length.
fn decode_in_parallel(
    input_buffer: &mut InputBuffer,
    reader: &mut Reader,
    extent: Extent,
    sink: &mut impl Sink,
    thread_count: usize,
) -> Result<u64> {
    let needs_fallback = AtomicBool::new(false);
    let mut lookahead = *reader;
    let mut undecoded = Vec::new();
    let mut uncompressed_len = 0;
    pipeline::run_jobs(
        thread_count,
        |job: &mut Job| {
            Ok(!needs_fallback.load(Relaxed) && job.fill(input_buffer, &mut lookahead, extent)?)
        },
        |job| {
            job.is_decoded = job.decode().is_some();
            Ok(())
        },
        |job| {
            match job.states {
                Some((start, end)) if job.is_decoded && undecoded.is_empty() => {
                    sink.write_blocks(
                        start.cursor().offset(),
                        &job.uncompressed[..job.uncompressed_len],
                    )?;
                    sink.flush_blocks()?;
                    uncompressed_len += job.uncompressed_len as u64;
                    *reader = end;
                }
                _ => {
                    needs_fallback.store(true, Relaxed);
                    undecoded.extend_from_slice(&job.compressed[..job.compressed_len]);
                }
            }
            Ok(())
        },
    )?;
    input_buffer.restore_prefix(undecoded);
    Ok(uncompressed_len)
}

impl Job {
    /// Moves the next blocks out of `input_buffer` and advances `lookahead` past them. Returns
    /// false if no block can be decoded in parallel.
    fn fill(
        &mut self,
        input_buffer: &mut InputBuffer,
        lookahead: &mut Reader,
        extent: Extent,
    ) -> Result<bool> {
        let start = *lookahead;
        let get_consumed_len =
            |reader: &Reader| (reader.cursor().offset() - start.cursor().offset()) as usize;
        let mut probe = start;
        self.uncompressed_len = 0;
        while get_consumed_len(&probe).max(self.uncompressed_len) < JOB_LEN {
            let position = get_consumed_len(&probe);
            let before = probe;
            let item = probe.skip_item(&input_buffer.bytes()[position..], input_buffer.at_end());
            let (required_len, uncompressed_len) = match item {
                Ok(Item::Need(len)) => (position + len, None),
                Ok(Item::Member(..)) if extent == Extent::Member => break,
                Ok(Item::Member(..) | Item::Padding(_)) => (get_consumed_len(&probe), None),
                Ok(Item::Block(block)) => {
                    (get_consumed_len(&probe), Some(block.estimate_capacity()))
                }
                Ok(Item::End) | Err(_) => break,
            };
            if (required_len - position).max(uncompressed_len.unwrap_or(0)) > MAX_PARALLEL_BLOCK_LEN
            {
                break;
            }
            if input_buffer.bytes().len() < required_len {
                // A read from a pipe may block indefinitely, which must not delay the blocks
                // already read.
                let may_block =
                    !input_buffer.source().metadata.is_file() && get_consumed_len(lookahead) > 0;
                if input_buffer.at_end() || may_block {
                    break;
                }
                input_buffer.fill(required_len)?;
                probe = before;
            } else if let Some(uncompressed_len) = uncompressed_len {
                self.uncompressed_len += uncompressed_len;
                *lookahead = probe;
            }
        }
        self.states = Some((start, *lookahead));
        self.compressed_len = get_consumed_len(lookahead);
        input_buffer.move_prefix(self.compressed_len, &mut self.compressed);
        Ok(self.compressed_len > 0)
    }

    fn decode(&mut self) -> Option<()> {
        let (start, end) = self.states?;
        let uncompressed = ensure_len(&mut self.uncompressed, self.uncompressed_len);
        let (mut reader, mut decoded_len) = (start, 0);
        while reader.cursor() != end.cursor() {
            let position = (reader.cursor().offset() - start.cursor().offset()) as usize;
            let compressed = &self.compressed[position..self.compressed_len];
            match reader
                .read(compressed, false, &mut uncompressed[decoded_len..])
                .ok()?
            {
                Progress::Decoded { plain_len, .. } => decoded_len += plain_len,
                Progress::Member => {}
                Progress::Need { .. } | Progress::End => return None,
            }
        }
        self.uncompressed_len = decoded_len;
        Some(())
    }
}
