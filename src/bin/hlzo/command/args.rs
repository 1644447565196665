//! The command-line arguments.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::thread;

use clap::{ArgAction, Parser, ValueEnum};
use hadoop_lzo::block::Decoder;

use super::level::Level;
use crate::io::console::ConsoleOptions;
use crate::io::stdio::open_stdout;
use crate::stream::format::Format;

const MAX_THREADS: i64 = 1024;

const AFTER_HELP: &str = "\
Examples:
  hlzo --index events.log          Write events.log.lzo and events.log.lzo.index
  hlzo -d part-00000.snappy        Write part-00000
  hlzo -c input.txt | hadoop fs -put - input.lzo
  hlzo index logs/                 Index every .lzo file under logs
  hlzo --salvage corrupt.lzo       Recover every block that can be verified

The variable LZOP may hold default options. Invoked as lzop, unlzop or lzopcat, through a link, hlzo
acts as that command.

The exit status is 0 for success, 1 after an error, and 2 after a warning.";

/// Compress, decompress, test, list, index and salvage the LZO and Snappy files of Hadoop and lzop
#[derive(Parser)]
#[command(name = "hlzo", version, after_help = AFTER_HELP, max_term_width = 100)]
#[command(
    args_override_self = true,
    infer_long_args = true,
    args_conflicts_with_subcommands = true,
    disable_help_subcommand = true
)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Subcommand>,

    /// Input files; none, or -, means standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// Decompress
    #[arg(short, long, alias = "uncompress")]
    pub decompress: bool,

    /// Extract to the stored paths, under the current directory; the same as -dPp
    #[arg(short = 'x', long, conflicts_with_all = ["stdout", "output", "salvage"])]
    pub extract: bool,

    /// Decode and verify, but write nothing
    #[arg(short, long)]
    pub test: bool,

    /// Show sizes, blocks, flags and the state of the index; -v adds headers, -vv every block
    #[arg(short, long, conflicts_with = "salvage")]
    list: bool,

    /// List each member like ls -ln. FLAGS: F marks executables, G omits the group, Q quotes names
    #[arg(long, value_name = "FLAGS", num_args = 0..=1, require_equals = true, default_missing_value = "")]
    #[arg(value_parser = parse_ls_flags, conflicts_with = "salvage")]
    pub ls: Option<String>,

    /// List the header fields of each member
    #[arg(long, conflicts_with = "salvage")]
    pub info: bool,

    /// Decompress a corrupt file, skipping the blocks that cannot be verified
    #[arg(long)]
    pub salvage: bool,

    /// Write to standard output
    #[arg(short = 'c', long, alias = "to-stdout", conflicts_with = "output")]
    pub stdout: bool,

    /// Write to FILE
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Write output files to DIR: -pDIR or --path=DIR. -p alone means the current directory
    #[arg(short = 'p', long = "path", value_name = "DIR", conflicts_with_all = ["stdout", "output"])]
    pub output_directory: Option<PathBuf>,

    /// Overwrite existing files and allow compressed data on a terminal; twice, accept any suffix
    #[arg(short = 'f', long = "force", action = ArgAction::Count)]
    force_count: u8,

    /// Do not restore the stored name, as by default
    #[arg(short = 'n', long, overrides_with_all = ["name", "stored_path"])]
    pub no_name: bool,

    /// Decompress each member to its stored name, without directories
    #[arg(short = 'N', long)]
    pub name: bool,

    /// Store relative paths; decompress each member to its stored path
    #[arg(short = 'P')]
    pub stored_path: bool,

    /// Do not restore the stored mode
    #[arg(long)]
    pub no_mode: bool,

    /// Do not restore the stored modification time
    #[arg(long)]
    pub no_time: bool,

    /// Do not store lzop checksums (except with -7 to -9), nor verify them with -d
    #[arg(short = 'F', long, overrides_with = "checksum")]
    pub no_checksum: bool,

    /// Store CRC-32 checksums, as by default
    #[arg(long)]
    crc32: bool,

    /// Cancels -F
    #[arg(short = 'C', long, hide = true)]
    checksum: bool,

    /// Keep input files, as by default; this overrides -U
    #[arg(short, long)]
    keep: bool,

    /// Delete each input file once its output is synced to disk
    #[arg(short = 'U', long, alias = "unlink")]
    delete: bool,

    /// Use .SUF for compressed files instead of the format's own suffix
    #[arg(short = 'S', long, value_name = ".SUF", value_parser = parse_suffix)]
    pub suffix: Option<String>,

    /// The format [default: detected by magic number or suffix, else lzo]
    #[arg(long, value_enum)]
    pub format: Option<Format>,

    /// Also write the index of the .lzo file, beside it or to FILE
    #[arg(long, value_name = "FILE", require_equals = true)]
    #[arg(conflicts_with_all = ["decompress", "extract", "test", "list", "ls", "info", "salvage"])]
    pub index: Option<Option<PathBuf>>,

    /// Keep blocks small enough for a stock Hadoop reader with this buffersize setting
    #[arg(long, value_name = "BYTES")]
    pub buffer_size: Option<usize>,

    /// How to decode .lzo_deflate, as in io.compression.codec.lzo.decompressor
    #[arg(long, value_name = "NAME", default_value = "LZO1X")]
    pub decompressor: Decoder,

    /// How many threads to use [default: one for each core]
    #[arg(short = 'j', long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,

    #[command(flatten)]
    pub level: Level,

    /// Show errors only
    #[arg(
        short,
        long,
        alias = "silent",
        global = true,
        overrides_with = "verbose"
    )]
    pub quiet: bool,

    /// Do not print warnings
    #[arg(long, global = true)]
    no_warn: bool,

    /// Do not print warnings, and never exit with status 2
    #[arg(long, global = true)]
    ignore_warn: bool,

    /// Do not read standard input unless a FILE is -
    #[arg(long, hide = true)]
    pub no_stdin: bool,

    /// Accepted for lzop scripts; has no effect
    #[arg(long, aliases = ["color", "no-color"], hide = true)]
    mono: bool,

    /// Act as if the program had this name
    #[arg(long, value_enum, default_value = "hlzo", hide = true)]
    pub invoked_as: Program,

    /// Report on each file
    #[arg(short, long, global = true, action = ArgAction::Count)]
    pub verbose: u8,

    /// Print a manual page or a shell's completions
    #[arg(long, value_enum, value_name = "WHAT")]
    pub generate: Option<Document>,
}

#[derive(clap::Subcommand)]
pub enum Subcommand {
    /// Write the index that lets Hadoop split an .lzo file, unless it has a valid one
    Index {
        /// Files, or directories to search for .lzo files
        #[arg(value_name = "PATH", required = true)]
        paths: Vec<PathBuf>,

        /// Rewrite valid indexes too
        #[arg(short, long)]
        force: bool,
    },
}

/// The names under which the program may be installed.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Program {
    Hlzo,
    Lzop,
    Unlzop,
    Lzopcat,
}

impl Program {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Hlzo => "hlzo",
            Self::Lzop => "lzop",
            Self::Unlzop => "unlzop",
            Self::Lzopcat => "lzopcat",
        }
    }
}

impl Args {
    pub fn get_thread_count(&self) -> usize {
        static CORE_COUNT: LazyLock<usize> =
            LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));
        self.threads.map_or_else(|| *CORE_COUNT, usize::from)
    }

    pub fn get_console_options(&self) -> ConsoleOptions {
        ConsoleOptions {
            program_name: self.invoked_as.as_str(),
            is_quiet: self.quiet,
            is_verbose: self.verbose > 0,
            prints_warnings: !self.no_warn && !self.ignore_warn,
            counts_warnings: !self.ignore_warn,
            shows_progress_bar: self.shows_progress_bar(),
        }
    }

    pub fn acts_as_lzop(&self) -> bool {
        self.invoked_as != Program::Hlzo
    }

    pub fn is_listing(&self) -> bool {
        self.list || self.ls.is_some() || self.info
    }

    pub fn is_forced(&self) -> bool {
        self.force_count >= 1
    }

    pub fn accepts_any_suffix(&self) -> bool {
        self.force_count >= 2
    }

    /// Salvage may lose headers, so it cannot tell which member a block belongs to.
    pub fn restores_names(&self) -> bool {
        (self.name || self.stored_path) && !self.salvage
    }

    /// The progress bar must not mix with data on the terminal, including that of a pipeline's last
    /// command.
    fn shows_progress_bar(&self) -> bool {
        let reads_stdin =
            self.command.is_none() && self.files.iter().any(|file| file.as_os_str() == "-");
        let writes_stdout = self.stdout || reads_stdin && self.output.is_none();
        let stdout_is_file = || {
            open_stdout()
                .and_then(|stdout| stdout.0.metadata())
                .is_ok_and(|metadata| metadata.is_file())
        };
        !self.quiet
            && !self.is_listing()
            && !self.acts_as_lzop()
            && (!writes_stdout || stdout_is_file())
    }

    pub fn deletes_input(&self) -> bool {
        self.delete && !self.keep
    }
}

fn parse_ls_flags(flags: &str) -> Result<String, &'static str> {
    let is_valid = flags.chars().all(|flag| "FGQ".contains(flag));
    is_valid
        .then(|| flags.to_owned())
        .ok_or("the flags are F, G and Q")
}

fn parse_suffix(text: &str) -> Result<String, &'static str> {
    match text.strip_prefix('.').unwrap_or(text) {
        "" => Err("a suffix cannot be empty"),
        name if name.contains('/') => Err("a suffix cannot contain a slash"),
        name => Ok(format!(".{name}")),
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Document {
    Man,
    ManIndex,
    Bash,
    Zsh,
    Fish,
}
