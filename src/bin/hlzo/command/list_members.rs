//! lzop's listings, with one row for each member: `lzop -l`, `--ls` and `--info`.

use std::io::{self, BufWriter, Write};
use std::os::unix::fs::MetadataExt;
use std::time::SystemTime;

use anyhow::{Context, Result};
use hadoop_lzo::format::lzop::Header;

use super::args::Args;
use super::compressed_input::{CompressedInput, MULTIPART_WARNING};
use super::invocation::Invocation;
use super::output_names::{
    derive_uncompressed_destination, get_shared_destination, get_stored_destination,
};
use super::scan::{ScanItem, scan_input};
use crate::io::attributes::get_stored_mode;
use crate::io::console::format_ratio;
use crate::io::input::Source;
use crate::io::local_time::format_local_time;
use crate::io::stdio::{BlockingFile, open_stdout};

const SHORT_HEADING: &str = "method      compressed  uncompr. ratio uncompressed_name";
const VERBOSE_HEADING: &str = "\
Method         Length    Packed  Ratio     Date    Time   Name
------         ------    ------  -----     ----    ----   ----";
const VERBOSE_TOTALS_RULE: &str = "              -------   -------  -----                    ----";
/// Shown for a member that stores no mode.
const DEFAULT_MODE: u32 = 0o644;
const EXECUTE_BITS: u32 = 0o111;
const METHOD_LZO1X_999: u8 = 3;
/// As in `ls`, times outside this range around the present show the year instead of the clock time.
const MAX_RECENT_AGE_SECONDS: u64 = 180 * 24 * 3600;
const MAX_CLOCK_SKEW_SECONDS: u64 = 3600;

#[derive(Clone, Copy)]
enum Style<'a> {
    /// `-l`
    Short,
    /// `-lv`
    Verbose,
    /// `-lvv`
    ModeAndTime,
    /// `--ls` and its flags
    Ls(&'a str),
    /// `--info`
    Info,
}

#[derive(Clone, Copy, Default)]
struct Sizes {
    /// The total of the block payloads.
    compressed_len: u64,
    uncompressed_len: u64,
}

/// An lzop member, or a whole file in another format.
struct Member {
    header: Option<Header>,
    method: String,
    /// The escaped name of the uncompressed file.
    name: String,
    sizes: Sizes,
}

struct Listing<'a> {
    output: BufWriter<BlockingFile>,
    args: &'a Args,
    style: Style<'a>,
    totals: Sizes,
    member_count: u64,
}

pub fn list_all(invocation: Invocation) -> Result<()> {
    let args = invocation.args;
    let style = match (&args.ls, args.verbose) {
        _ if args.info => Style::Info,
        (Some(flags), _) => Style::Ls(flags),
        _ if args.quiet => Style::Short,
        (None, 0) => Style::Short,
        (None, 1) => Style::Verbose,
        (None, _) => Style::ModeAndTime,
    };
    let output = BufWriter::new(open_stdout().context("<stdout>")?);
    let mut listing = Listing {
        output,
        args,
        style,
        totals: Sizes::default(),
        member_count: 0,
    };
    invocation.for_each_source(|source| {
        let result = listing.list_file(invocation, &source);
        listing.output.flush().context("<stdout>")?;
        result
    });
    listing.print_totals().context("<stdout>")
}

impl Listing<'_> {
    fn list_file(&mut self, invocation: Invocation, source: &Source) -> Result<()> {
        let args = self.args;
        let mut input = CompressedInput::open(invocation, source)?;
        let shared_destination = get_shared_destination(args);
        let default_name = shared_destination
            .clone()
            .or_else(|| derive_uncompressed_destination(args, source, true).ok())
            .map_or_else(
                || "<unknown>".to_owned(),
                |destination| destination.format_name(),
            );
        input.detect_format()?;
        let mut member = Member {
            header: None,
            method: input.get_format().get_name(),
            name: default_name.clone(),
            sizes: Sizes::default(),
        };
        let mut is_multipart = false;
        scan_input(&mut input, invocation.console, |_, item| {
            match item {
                ScanItem::Member(header) => {
                    is_multipart |= header.is_multipart() || member.header.is_some();
                    if member.header.is_some() {
                        self.print_member(source, &member)?;
                    }
                    let shows_stored_name =
                        shared_destination.is_none() && (is_multipart || args.restores_names());
                    let destination =
                        get_stored_destination(args, source, &header).filter(|_| shows_stored_name);
                    member = Member {
                        name: destination.map_or_else(
                            || default_name.clone(),
                            |destination| destination.format_name(),
                        ),
                        method: format_method(&header),
                        header: Some(header),
                        sizes: Sizes::default(),
                    };
                }
                ScanItem::Block {
                    uncompressed_len,
                    payload_len,
                } => {
                    member.sizes.uncompressed_len += uncompressed_len as u64;
                    member.sizes.compressed_len += payload_len.unwrap_or(0) as u64;
                }
            }
            Ok(())
        })?;
        if member.header.is_none() {
            member.sizes.compressed_len = input.input_buffer.offset();
        }
        if is_multipart && args.acts_as_lzop() && !args.restores_names() {
            invocation
                .console
                .report_warning(&source.name, MULTIPART_WARNING);
        }
        Ok(self.print_member(source, &member)?)
    }

    fn print_member(&mut self, source: &Source, member: &Member) -> io::Result<()> {
        let Member {
            header,
            method,
            name,
            sizes,
        } = member;
        match self.style {
            _ if self.member_count > 0 || self.args.quiet => {}
            Style::Short => writeln!(self.output, "{SHORT_HEADING}")?,
            Style::Verbose => writeln!(self.output, "{VERBOSE_HEADING}")?,
            _ => {}
        }
        self.member_count += 1;
        self.totals.compressed_len += sizes.compressed_len;
        self.totals.uncompressed_len += sizes.uncompressed_len;

        let mode = header
            .as_ref()
            .and_then(get_stored_mode)
            .unwrap_or(DEFAULT_MODE);
        let mtime = header.as_ref().map_or(0, |header| header.mtime);
        let mtime = if mtime == 0 {
            source.metadata.mtime().try_into().unwrap_or(0)
        } else {
            mtime
        };
        let columns = self.format_columns(method, *sizes);
        match self.style {
            Style::Short => writeln!(self.output, "{columns} {name}")?,
            Style::Verbose | Style::Info => {
                writeln!(
                    self.output,
                    "{columns}  {}  {name}",
                    format_local_time(mtime, c"%Y-%m-%d %H:%M")
                )?;
            }
            Style::ModeAndTime => writeln!(
                self.output,
                "{}  {}  {:<20} {name}",
                format_mode(mode),
                format_local_time(mtime, c"%Y-%m-%d %H:%M:%S"),
                source.name
            )?,
            Style::Ls(flags) => writeln!(
                self.output,
                "{}",
                format_ls_row(flags, source, member, mode, mtime)
            )?,
        }
        match (self.style, header) {
            (Style::Info, Some(header)) => {
                writeln!(self.output, "{}", format_header_fields(header))
            }
            _ => Ok(()),
        }
    }

    fn print_totals(&mut self) -> io::Result<()> {
        let (columns, count) = (self.format_columns("", self.totals), self.member_count);
        match self.style {
            _ if count < 2 || self.args.quiet => {}
            Style::Short => writeln!(self.output, "{columns} (totals -- {count} files)")?,
            Style::Verbose => writeln!(
                self.output,
                "{VERBOSE_TOTALS_RULE}\n{columns}{:20}{count} files",
                ""
            )?,
            _ => {}
        }
        self.output.flush()
    }

    fn format_columns(
        &self,
        method: &str,
        Sizes {
            compressed_len,
            uncompressed_len,
        }: Sizes,
    ) -> String {
        let ratio = format_ratio(compressed_len, uncompressed_len);
        match self.style {
            Style::Verbose | Style::Info => {
                format!("{method:<11} {uncompressed_len:>9} {compressed_len:>9} {ratio:>6}")
            }
            _ => format!("{method:<11} {compressed_len:>9} {uncompressed_len:>9} {ratio:>6}"),
        }
    }
}

fn format_method(header: &Header) -> String {
    match header.method {
        METHOD_LZO1X_999 => format!("{}/{}", header.method_name(), header.level),
        _ => header.method_name().to_owned(),
    }
}

fn format_mode(mode: u32) -> String {
    let permissions = "rwxrwxrwx"
        .chars()
        .zip((0..9).rev())
        .map(|(letter, bit)| if mode >> bit & 1 == 1 { letter } else { '-' });
    ['-'].into_iter().chain(permissions).collect()
}

fn format_ls_row(flags: &str, source: &Source, member: &Member, mode: u32, mtime: u64) -> String {
    let [user, group] = match source.path {
        Some(_) => [source.metadata.uid(), source.metadata.gid()].map(|id| id.to_string()),
        None => ["user", "group"].map(str::to_owned),
    };
    let group = if flags.contains('G') {
        String::new()
    } else {
        format!(" {group:<8}")
    };
    let now = SystemTime::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_secs();
    let is_recent = (now.saturating_sub(MAX_RECENT_AGE_SECONDS)..=now + MAX_CLOCK_SKEW_SECONDS)
        .contains(&mtime);
    let time = format_local_time(
        mtime,
        if is_recent {
            c"%b %e %H:%M"
        } else {
            c"%b %e  %Y"
        },
    );
    let quote = if flags.contains('Q') { "\"" } else { "" };
    let marker = if flags.contains('F') && mode & EXECUTE_BITS != 0 {
        "*"
    } else {
        ""
    };
    format!(
        "{}   1 {user:<8}{group} {:>8} {time} {quote}{}{quote}{marker}",
        format_mode(mode),
        member.sizes.uncompressed_len,
        member.name
    )
}

fn format_header_fields(header: &Header) -> String {
    let versions = header
        .versions()
        .map(|version| format!("{}.{:03x}", version >> 12, version & 0xfff));
    let filter = match header.layout().filter() {
        0 => String::new(),
        distance => format!("  Fi: {distance:3}"),
    };
    format!(
        "   {}  Fl: {:#010x}  Mo: {:012o}  Me: {}/{}  OS: {:2}{filter}",
        versions.join(" "),
        header.flags(),
        get_stored_mode(header).unwrap_or(0),
        header.method,
        header.level,
        header.flags() >> 24
    )
}
