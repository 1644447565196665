//! Messages, the progress bar and the exit status.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Error, Result};
use indicatif::{ProgressBar, ProgressStyle};

use super::signals;
use super::stdio::open_stderr;

const BAR_TEMPLATE: &str = "{wide_msg} [{bar:30}] {percent:>3}% {bytes_per_sec:>12} {eta:>4}";
const COUNTER_TEMPLATE: &str = "{wide_msg} {bytes} {bytes_per_sec:>12}";
/// lzop's status for a run with warnings but no errors.
const WARNING_STATUS: u8 = 2;

pub fn format_ratio(compressed_len: u64, uncompressed_len: u64) -> String {
    let percent = if uncompressed_len == 0 {
        0.0
    } else {
        100.0 * compressed_len as f64 / uncompressed_len as f64
    };
    format!("{percent:.1}%")
}

pub struct ConsoleOptions {
    /// The prefix of errors and warnings.
    pub program_name: &'static str,
    pub is_quiet: bool,
    pub is_verbose: bool,
    pub prints_warnings: bool,
    /// Whether a warning changes the exit status.
    pub counts_warnings: bool,
    pub shows_progress_bar: bool,
}

pub struct Console {
    options: ConsoleOptions,
    bar: ProgressBar,
    has_warned: AtomicBool,
    has_failed: AtomicBool,
}

impl Console {
    pub fn new(options: ConsoleOptions) -> Self {
        Self {
            bar: if options.shows_progress_bar {
                ProgressBar::no_length()
            } else {
                ProgressBar::hidden()
            },
            options,
            has_warned: AtomicBool::new(false),
            has_failed: AtomicBool::new(false),
        }
    }

    /// Restarts the progress bar, which only a terminal shows, for an input of `len` bytes.
    pub fn start_progress(&self, name: &str, len: Option<u64>) -> Result<ProgressBar> {
        let template = if len.is_some() {
            BAR_TEMPLATE
        } else {
            COUNTER_TEMPLATE
        };
        self.bar
            .set_style(ProgressStyle::with_template(template)?.progress_chars("=> "));
        self.bar.update(|state| {
            state.set_pos(0);
            state.set_len(len.unwrap_or(u64::MAX));
        });
        self.bar.reset();
        self.bar.set_message(name.to_owned());
        Ok(self.bar.clone())
    }

    /// Shown with -v.
    pub fn print_verbose(&self, message: impl Display) {
        if self.options.is_verbose {
            self.print_message(message);
        }
    }

    /// Shown without -q.
    pub fn print_info(&self, message: impl Display) {
        if !self.options.is_quiet {
            self.print_message(message);
        }
    }

    pub fn report_warning(&self, name: &str, message: impl Display) {
        self.has_warned.store(self.options.counts_warnings, Relaxed);
        if self.options.prints_warnings {
            self.print_info(format_args!(
                "{}: {name}: warning: {message}",
                self.options.program_name
            ));
        }
    }

    /// Reports the error in `result`, if any. The caller continues with the next file.
    pub fn report_error(&self, result: Result<()>) {
        let Err(error) = result else { return };
        if is_broken_pipe(&error) {
            self.bar.finish_and_clear();
            signals::exit_with_signal(libc::SIGPIPE);
        }
        self.has_failed.store(true, Relaxed);
        self.print_message(format_args!("{}: {error:#}", self.options.program_name));
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed.load(Relaxed)
    }

    pub fn finish(self) -> ExitCode {
        self.bar.finish_and_clear();
        match (self.has_failed.into_inner(), self.has_warned.into_inner()) {
            (true, _) => ExitCode::FAILURE,
            (false, true) => ExitCode::from(WARNING_STATUS),
            (false, false) => ExitCode::SUCCESS,
        }
    }

    fn print_message(&self, message: impl Display) {
        self.bar.suspend(|| print_line(message));
    }
}

/// Writes to standard error. If that fails, only the exit status reports problems.
pub fn print_line(message: impl Display) {
    let _ =
        open_stderr().and_then(|mut stderr| stderr.write_all(format!("{message}\n").as_bytes()));
}

fn is_broken_pipe(error: &Error) -> bool {
    let cause = error.root_cause().downcast_ref::<io::Error>();
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
