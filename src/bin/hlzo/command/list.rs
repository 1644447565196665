//! The listing of `hlzo -l`: one row for each file.

use std::ffi::OsStr;
use std::io::{self, BufWriter, Write};
use std::os::unix::ffi::OsStrExt;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use hadoop_lzo::format::lzop::Header;

use super::compressed_input::CompressedInput;
use super::index_state::{IndexState, get_index_state};
use super::invocation::Invocation;
use super::scan::{ScanItem, scan_input};
use crate::io::console::format_ratio;
use crate::io::file_name::escape_name;
use crate::io::input::Source;
use crate::io::stdio::{BlockingFile, open_stdout};
use crate::stream::format::Format;

/// The last second that RFC 3339 can represent.
const END_OF_9999: u64 = 253_402_300_799;

#[derive(Clone, Copy, Default)]
struct Totals {
    compressed_len: u64,
    uncompressed_len: u64,
    block_count: u64,
}

/// The state of a listing on standard output.
struct Listing {
    output: BufWriter<BlockingFile>,
    verbosity: u8,
    totals: Totals,
    first_header: Option<Header>,
}

pub fn list_all(invocation: Invocation) -> Result<()> {
    let mut listing = Listing {
        output: BufWriter::new(open_stdout().context("<stdout>")?),
        verbosity: invocation.args.verbose,
        totals: Totals::default(),
        first_header: None,
    };
    if !invocation.args.quiet {
        listing.print_row([
            "method",
            "compressed",
            "uncompr.",
            "ratio",
            "blocks",
            "flags",
            "index",
            "name",
        ])?;
    }
    let (mut grand_totals, mut file_count) = (Totals::default(), 0);
    invocation.for_each_source(|source| {
        let result = listing.list_file(invocation, &source);
        listing.output.flush()?;
        let totals = result?;
        grand_totals.compressed_len += totals.compressed_len;
        grand_totals.uncompressed_len += totals.uncompressed_len;
        grand_totals.block_count += totals.block_count;
        file_count += 1;
        Ok(())
    });
    if file_count > 1 && !invocation.args.quiet {
        listing.print_summary(
            "-",
            grand_totals,
            "-",
            "-",
            &format!("({file_count} files)"),
        )?;
    }
    Ok(listing.output.flush()?)
}

impl Listing {
    fn list_file(&mut self, invocation: Invocation, source: &Source) -> Result<Totals> {
        let mut input = CompressedInput::open(invocation, source)?;
        (self.totals, self.first_header) = (Totals::default(), None);
        scan_input(&mut input, invocation.console, |offset, item| match item {
            ScanItem::Member(header) => self.add_member(offset, header),
            ScanItem::Block {
                uncompressed_len, ..
            } => self.add_block(offset, uncompressed_len),
        })?;
        self.totals.compressed_len = input.input_buffer.offset();

        let index = match source
            .regular_path()
            .filter(|_| input.get_format() == Format::Lzo)
        {
            None => "-",
            Some(path) => match get_index_state(path)? {
                IndexState::Missing => "none",
                IndexState::Valid => "ok",
                IndexState::Partial => "partial",
                IndexState::Invalid(error) => {
                    let message = format_args!("the index {error}; rebuild it with `hlzo index`");
                    invocation.console.report_warning(&source.name, message);
                    "bad"
                }
            },
        };
        let (method, flags) = match &self.first_header {
            Some(header) => (
                header.method_name().to_owned(),
                format!("{:08x}", header.flags()),
            ),
            None => (input.get_format().get_name(), "-".to_owned()),
        };
        self.print_summary(&method, self.totals, &flags, index, &source.name)?;
        Ok(self.totals)
    }

    fn add_member(&mut self, offset: u64, header: Header) -> Result<()> {
        if self.verbosity >= 1 {
            let layout = header.layout();
            let uncompressed_checksums = layout
                .uncompressed_checksums()
                .map(|kind| format!(", {kind}"));
            let compressed_checksums = layout
                .compressed_checksums()
                .map(|kind| format!(", {kind} of compressed data"));
            let filter = (layout.filter() > 0).then(|| format!(", filter {}", layout.filter()));
            let flags: String = uncompressed_checksums
                .chain(compressed_checksums)
                .chain(filter)
                .collect();
            let time = SystemTime::UNIX_EPOCH + Duration::from_secs(header.mtime.min(END_OF_9999));
            writeln!(
                self.output,
                "  header at {offset}: {}, level {}{flags}, mode {:o}, time {}, name \"{}\"",
                header.method_name(),
                header.level,
                header.mode,
                humantime::format_rfc3339_seconds(time),
                escape_name(OsStr::from_bytes(&header.name)),
            )?;
        }
        self.first_header.get_or_insert(header);
        Ok(())
    }

    fn add_block(&mut self, offset: u64, uncompressed_len: usize) -> Result<()> {
        self.totals.block_count += 1;
        self.totals.uncompressed_len += uncompressed_len as u64;
        if self.verbosity >= 2 {
            writeln!(
                self.output,
                "  block at {offset}: {uncompressed_len} uncompressed bytes"
            )?;
        }
        Ok(())
    }

    fn print_summary(
        &mut self,
        method: &str,
        totals: Totals,
        flags: &str,
        index: &str,
        name: &str,
    ) -> io::Result<()> {
        let [compressed, uncompressed, block_count] = [
            totals.compressed_len,
            totals.uncompressed_len,
            totals.block_count,
        ]
        .map(|count| count.to_string());
        let ratio = format_ratio(totals.compressed_len, totals.uncompressed_len);
        self.print_row([
            method,
            &compressed,
            &uncompressed,
            &ratio,
            &block_count,
            flags,
            index,
            name,
        ])
    }

    /// The first four columns and the last are in lzop's order.
    fn print_row(
        &mut self,
        [
            method,
            compressed,
            uncompressed,
            ratio,
            block_count,
            flags,
            index,
            name,
        ]: [&str; 8],
    ) -> io::Result<()> {
        writeln!(
            self.output,
            "{method:<11} {compressed:>12} {uncompressed:>12} {ratio:>6} {block_count:>7} {flags:<8} {index:<7} {name}"
        )
    }
}
