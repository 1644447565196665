//! Opens and decodes a compressed input, and reports missing data.

use std::slice;

use anyhow::{Context, Result, ensure};
use hadoop_lzo::block::Decoder;
use hadoop_lzo::format::lzop::Header;
use hadoop_lzo::format::{Container, FormatErrorKind, Progress, Reader};

use super::index_state;
use super::invocation::Invocation;
use crate::io::input::Source;
use crate::stream::decode::{
    DecodeSummary, Extent, Sink, decode_stream, peek_header, satisfy_need,
};
use crate::stream::format::Format;
use crate::stream::input_buffer::InputBuffer;

pub const MULTIPART_WARNING: &str =
    "this is a multipart archive; -dN extracts each member to its stored name";

/// Enough input for every magic number.
const MAGIC_LEN: usize = 10;

/// An open input, and the reader of its container.
pub struct CompressedInput<'a> {
    pub input_buffer: InputBuffer<'a>,
    pub reader: Reader,
}

impl<'a> CompressedInput<'a> {
    pub fn open(Invocation { args, console }: Invocation, source: &'a Source) -> Result<Self> {
        let input = source.open(console)?;
        ensure!(
            args.is_forced() || !input.is_terminal(),
            "compressed data is not read from a terminal without -f; see --help"
        );
        let mut input_buffer = InputBuffer::new(input);
        input_buffer.fill(MAGIC_LEN)?;
        let create_reader = |format: Format| match format.is_snappy() {
            true => Reader::new(format.container(), Decoder::Snappy),
            false => Reader::new(format.container(), args.decompressor),
        };
        // An explicit format is the only one tried. A suffix is only the first guess.
        let mut reader = match (args.format, Container::from_magic(input_buffer.bytes())) {
            (Some(format), _) => create_reader(format),
            (None, Some(container)) => Reader::new(container, args.decompressor),
            (None, None) => {
                let is_lzo_deflate = args.decompressor != Decoder::Lzo1x;
                let default_format = if is_lzo_deflate {
                    Format::LzoDeflate
                } else {
                    Format::Lzo
                };
                create_reader(
                    source
                        .path
                        .and_then(Format::from_path)
                        .unwrap_or(default_format),
                )
                .with_detection()
            }
        };
        // As in lzop, -F does not apply to -t.
        if args.no_checksum && !args.test && !args.salvage {
            reader = reader.without_lzop_output_checksums();
        }
        Ok(Self {
            input_buffer,
            reader,
        })
    }

    /// The format that is being read. Without a magic number, it is a guess until a block has been
    /// decoded or [`Self::detect_format`] has returned.
    pub fn get_format(&self) -> Format {
        Format::from_cursor(self.reader.cursor())
    }

    /// Decodes the first block if only that can confirm the format, and consumes nothing.
    pub fn detect_format(&mut self) -> Result<()> {
        let (mut probe, mut output) = (self.reader, Vec::new());
        while !probe.is_synchronized() {
            let progress = probe.read(
                self.input_buffer.bytes(),
                self.input_buffer.at_end(),
                &mut output,
            );
            if let Progress::Need { input, room } =
                progress.with_context(|| self.input_buffer.source().name.clone())?
            {
                satisfy_need(&mut self.input_buffer, input, &mut output, room)?;
            }
        }
        if !self.reader.is_synchronized() {
            self.reader = Reader::new(probe.cursor().container(), probe.cursor().decoder());
        }
        Ok(())
    }

    /// Consumes the next lzop header, if the input continues with a valid one. After any other
    /// input, decoding reports what is wrong.
    pub fn read_header(&mut self) -> Result<Option<Header>> {
        let Some((header, after)) = peek_header(&mut self.input_buffer, &mut self.reader)? else {
            return Ok(None);
        };
        self.reader = after;
        self.input_buffer.advance_to(after.cursor().offset())?;
        Ok(Some(header))
    }

    /// Decodes the `extent` of the input, from the current position.
    pub fn decode(
        &mut self,
        invocation: Invocation,
        extent: Extent,
        sink: &mut impl Sink,
    ) -> Result<DecodeSummary> {
        let Invocation { args, console } = invocation;
        let source = self.input_buffer.source();
        let salvage = args.salvage.then_some(console);
        let mut summary = decode_stream(
            &mut self.input_buffer,
            &mut self.reader,
            extent,
            sink,
            invocation.get_thread_count(slice::from_ref(source)),
            salvage,
        )?;
        let lzop_path = source
            .regular_path()
            .filter(|_| self.get_format() == Format::Lzo && !summary.has_next_member);
        match lzop_path.and_then(index_state::detect_truncation) {
            Some(error) if !args.salvage => return Err(error).context(source.name.clone()),
            Some(error) if summary.corrupt_range_count == 0 => {
                console.report_warning(&source.name, error);
                summary.corrupt_range_count = 1;
            }
            _ => {}
        }
        if let Some(offset) = summary.missing_end_marker {
            let error = FormatErrorKind::AmbiguousEnd.with_offset(offset);
            if args.test && !args.salvage {
                return Err(error).context(source.name.clone());
            }
            console.report_warning(&source.name, error);
        }
        if let DecodeSummary {
            uncompressed_len,
            corrupt_range_count: range_count @ 1..,
            skipped_len,
            ..
        } = summary
        {
            let message = format!(
                "salvaged {uncompressed_len} bytes; corrupt ranges: {range_count}, skipped bytes: {skipped_len}"
            );
            console.report_warning(&source.name, message);
        }
        Ok(summary)
    }
}
