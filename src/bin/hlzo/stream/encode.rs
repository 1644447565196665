//! Encodes one stream.

use std::ops::Range;

use anyhow::{Result, ensure};
use hadoop_lzo::block::Encoder;
use hadoop_lzo::format::lzop::Header;
use hadoop_lzo::format::{Checksum, Container, DEFAULT_BLOCK_LEN, Ending, Writer};

use super::format::Format;
use super::input_buffer::ensure_len;
use super::pipeline;

/// Small enough to stay in a core's cache from reading to writing.
const JOB_LEN: usize = 256 << 10;
/// The initial size of a job's buffer, which doubles as input arrives.
const MIN_BUFFER_LEN: usize = 4 << 10;
/// The smallest default of `io.compression.codec.lzo.buffersize`, that of Hadoop 3.4. A larger
/// chunk crashes a stock reader there.
const LZO_BUFFER_SIZE: usize = 64 << 10;
/// As in lzop, the levels from here on select the high-ratio encoder.
const FIRST_SLOW_LEVEL: u8 = 7;

/// A format with all its settings.
pub struct StreamEncoder {
    container: Container,
    writer: Writer,
    lzop_header: Header,
}

#[derive(Default)]
struct Job {
    uncompressed: Vec<u8>,
    /// The ranges of `uncompressed` that become one block each.
    blocks: Vec<Range<usize>>,
    ending: Option<Ending>,
    frames: Vec<u8>,
    frames_len: usize,
}

impl StreamEncoder {
    pub fn new(
        format: Format,
        level: Option<u8>,
        buffer_size: Option<usize>,
        omits_checksums: bool,
    ) -> Result<Self> {
        let encoder = match level {
            Some(level @ FIRST_SLOW_LEVEL..) if format.is_snappy() => Encoder::SnappyLevel(level),
            _ if format.is_snappy() => Encoder::Snappy,
            Some(level @ FIRST_SLOW_LEVEL..) => Encoder::Lzo1x999(level),
            _ => Encoder::Lzo1x,
        };
        let container = format.container();
        ensure!(
            buffer_size.is_none() || matches!(container, Container::Lzop | Container::BlockStream),
            "--buffer-size does not apply to {container}"
        );
        let default_buffer_size = match format {
            Format::LzoDeflate => Some(LZO_BUFFER_SIZE),
            Format::Snappy => Some(DEFAULT_BLOCK_LEN),
            _ => None,
        };
        let writer = match buffer_size.or(default_buffer_size) {
            Some(size) => Writer::for_buffer(container, encoder, size)?,
            None => Writer::new(container, encoder),
        };
        // As in lzop, the slow levels always store checksums.
        let checksum = (!omits_checksums || encoder != Encoder::Lzo1x).then_some(Checksum::Crc32);
        Ok(Self {
            container,
            writer: writer.with_checksum(checksum),
            lzop_header: Header::new(encoder, 0).with_checksum(checksum),
        })
    }

    /// The bytes before the first block. `add_file_fields` is called only for lzop, as no other
    /// format stores a name, a mode or a time.
    pub fn encode_header(&self, add_file_fields: impl FnOnce(Header) -> Header) -> Vec<u8> {
        match self.container {
            Container::Lzop => add_file_fields(self.lzop_header.clone()).to_bytes(),
            _ => self.writer.header().to_vec(),
        }
    }

    pub fn writer(&self) -> Writer {
        self.writer
    }

    /// Compresses all data from `read` and calls `write` with whole frames; the last call includes
    /// the trailer. The calls depend neither on `thread_count` nor on the sizes of the reads.
    pub fn encode(
        &self,
        thread_count: usize,
        mut read: impl FnMut(&mut [u8]) -> Result<usize> + Send,
        mut write: impl FnMut(&[u8]) -> Result<()> + Send,
    ) -> Result<()> {
        let block_len = self.writer.block_len();
        // One more byte shows that the input exceeds the only block, before anything is written.
        let job_len = block_len * (JOB_LEN / block_len).max(1) + usize::from(self.has_one_block());
        let mut last_ending = None;
        // The input after the last block of the previous job.
        let mut remainder = Vec::new();
        let fill = |job: &mut Job| {
            if last_ending.is_some_and(|ending| ending != Ending::More) {
                return Ok(false);
            }
            let mut filled_len = remainder.len();
            ensure_len(&mut job.uncompressed, filled_len).copy_from_slice(&remainder);
            while filled_len < job_len {
                let capacity = job
                    .uncompressed
                    .len()
                    .max(2 * filled_len)
                    .clamp(MIN_BUFFER_LEN, job_len);
                match read(&mut ensure_len(&mut job.uncompressed, capacity)[filled_len..])? {
                    0 => break,
                    len => filled_len += len,
                }
            }
            ensure!(
                !self.has_one_block() || filled_len <= block_len,
                "the input exceeds {block_len} bytes, the limit of {}",
                self.container
            );
            let uncompressed = &job.uncompressed;
            last_ending = Some(match (last_ending, filled_len) {
                (_, len) if len == job_len => Ending::More,
                (None, 0) => Ending::CloseEmpty,
                _ => Ending::Close,
            });
            job.ending = last_ending;

            job.blocks.clear();
            let mut start = 0;
            while filled_len - start >= block_len {
                let end = start + self.find_block_end(&uncompressed[start..][..block_len]);
                job.blocks.push(start..end);
                start = end;
            }
            remainder.clear();
            match last_ending {
                Some(Ending::More) => remainder.extend_from_slice(&uncompressed[start..filled_len]),
                _ => job.blocks.push(start..filled_len),
            }
            Ok(true)
        };
        pipeline::run_jobs(
            thread_count,
            fill,
            |job| self.compress_job(job),
            |job| write(&job.frames[..job.frames_len]),
        )
    }

    fn has_one_block(&self) -> bool {
        matches!(self.container, Container::Raw | Container::PythonLzo)
    }

    /// How many bytes of `full_block` to put into one block. A format without an end marker is
    /// valid after any block, so its blocks end after the last line feed in their second half:
    /// the output of a killed process then ends with a whole row.
    fn find_block_end(&self, full_block: &[u8]) -> usize {
        if self.container == Container::Lzop || self.has_one_block() {
            return full_block.len();
        }
        let middle = full_block.len() / 2;
        memchr::memrchr(b'\n', &full_block[middle..])
            .map_or(full_block.len(), |index| middle + index + 1)
    }

    fn compress_job(&self, job: &mut Job) -> Result<()> {
        let blocks = job
            .blocks
            .iter()
            .map(|range| &job.uncompressed[range.clone()]);
        let writer = &self.writer;
        job.frames_len = 0;
        for (index, block) in blocks.enumerate() {
            let ending = job.ending.filter(|_| index + 1 == job.blocks.len());
            let frames = ensure_len(
                &mut job.frames,
                job.frames_len + writer.max_frames_len(block.len()),
            );
            job.frames_len += writer.write(
                block,
                ending.unwrap_or(Ending::More),
                &mut frames[job.frames_len..],
            )?;
        }
        Ok(())
    }
}
