//! `hlzo`: the LZO and Snappy files of Hadoop and lzop, from the command line.
//!
//! `command` depends on `stream`, and both depend on `io`.

mod command;
mod io;
mod stream;

use std::io::{IsTerminal, Write};
use std::process::ExitCode;

use io::console::{self, Console};
use io::{signals, stdio};

fn main() -> ExitCode {
    signals::initialize_handlers();
    let args = match command::parse::parse_args() {
        Ok(args) => args,
        // clap exits with 2 for a usage error, which to an lzop script means a warning.
        Err(message) => {
            return match print_usage(&message) {
                Ok(()) if !message.use_stderr() => ExitCode::SUCCESS,
                Ok(()) => ExitCode::FAILURE,
                Err(error) => {
                    console::print_line(format_args!("hlzo: <stdout>: {error}"));
                    ExitCode::FAILURE
                }
            };
        }
    };
    let console = Console::new(args.get_console_options());
    console.report_error(command::run_command(&args, &console));
    console.finish()
}

/// Prints the help, the version or a usage error.
fn print_usage(message: &clap::Error) -> std::io::Result<()> {
    let mut stream = if message.use_stderr() {
        stdio::open_stderr()
    } else {
        stdio::open_stdout()
    }?;
    if stream.0.is_terminal() {
        message.print()
    } else {
        stream.write_all(message.to_string().as_bytes())
    }
}
