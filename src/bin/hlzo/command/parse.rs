//! Builds [`Args`] from the program name, the `LZOP` variable and the command line.

use std::env;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use clap::error::ErrorKind;
use clap::{CommandFactory, Error, FromArgMatches, ValueEnum};

use super::args::{Args, Program};
use crate::stream::format::Format;

const VARIABLE: &str = "LZOP";
/// The options that lzop accepts in the variable. None selects an operation or a path.
const VARIABLE_SHORT_OPTIONS: &[u8] = b"123456789CFNPUknqv";
const VARIABLE_LONG_OPTIONS: [&str; 21] = [
    "best",
    "checksum",
    "color",
    "crc32",
    "delete",
    "fast",
    "ignore-warn",
    "keep",
    "mono",
    "name",
    "no-checksum",
    "no-color",
    "no-mode",
    "no-name",
    "no-stdin",
    "no-time",
    "no-warn",
    "quiet",
    "silent",
    "unlink",
    "verbose",
];
/// The rest of an argument after one of these is the option's value.
const SHORT_OPTIONS_WITH_VALUE: &[u8] = b"Sjop";

/// The error may also be the help or the version.
pub fn parse_args() -> Result<Args, Error> {
    let mut command_line = env::args_os().peekable();
    let program_path = command_line.next().unwrap_or_default();
    let program = Path::new(&program_path).file_name().and_then(OsStr::to_str);
    let program = program
        .and_then(|name| Program::from_str(name, false).ok())
        .unwrap_or(Program::Hlzo);

    let mut arguments = vec![program_path];
    // Only the first argument can be a subcommand, so any option before it makes it a file name.
    if program != Program::Hlzo || command_line.peek().is_none_or(|first| first != "index") {
        arguments.push(format!("--invoked-as={}", program.as_str()).into());
        arguments.extend(read_variable_options()?);
    }
    while let Some(argument) = command_line.next_if(|argument| argument != "--") {
        arguments.push(add_default_directory(argument));
    }
    arguments.extend(command_line);

    let mut matches = Args::command().try_get_matches_from(arguments)?;
    let no_name_follows_extract =
        matches.get_flag("no_name") && matches.index_of("no_name") > matches.index_of("extract");
    let mut args = Args::from_arg_matches_mut(&mut matches)?;
    if args.extract {
        args.decompress = true;
        args.stored_path |= !no_name_follows_extract;
        args.output_directory.get_or_insert_default();
    }
    args.decompress |= matches!(args.invoked_as, Program::Unlzop | Program::Lzopcat);
    args.stdout |= args.invoked_as == Program::Lzopcat
        && args.output.is_none()
        && args.output_directory.is_none();
    if args.acts_as_lzop() {
        args.format.get_or_insert(Format::Lzo);
    }
    if let Some(directory) = args
        .output_directory
        .as_mut()
        .filter(|directory| directory.as_os_str() == ".")
    {
        directory.clear();
    }
    if args.files.is_empty() {
        if args.no_stdin && args.generate.is_none() {
            return Err(Error::raw(
                ErrorKind::TooFewValues,
                "--no-stdin requires a FILE\n",
            ));
        }
        args.files.push("-".into());
    }
    Ok(args)
}

fn read_variable_options() -> Result<Vec<OsString>, Error> {
    let value = env::var_os(VARIABLE).unwrap_or_default();
    let validate_option = |option: &str| {
        let is_allowed = match option.as_bytes() {
            [b'-', b'-', _, ..] => VARIABLE_LONG_OPTIONS
                .iter()
                .any(|name| name.starts_with(&option[2..])),
            [b'-', letters @ ..] => {
                !letters.is_empty()
                    && letters
                        .iter()
                        .all(|letter| VARIABLE_SHORT_OPTIONS.contains(letter))
            }
            _ => false,
        };
        let message = format!("{option:?} is not allowed in the environment variable {VARIABLE}\n");
        is_allowed
            .then(|| option.into())
            .ok_or_else(|| Error::raw(ErrorKind::UnknownArgument, message))
    };
    value
        .to_string_lossy()
        .split_ascii_whitespace()
        .map(validate_option)
        .collect()
}

/// The value of `-p` is optional and must be attached, which clap cannot express. So `-p` becomes
/// `-p.`, also at the end of a cluster such as `-dp`.
fn add_default_directory(mut argument: OsString) -> OsString {
    if let [b'-', letters @ .., b'p'] = argument.as_bytes()
        && !letters
            .iter()
            .any(|letter| *letter == b'-' || SHORT_OPTIONS_WITH_VALUE.contains(letter))
    {
        argument.push(".");
    }
    argument
}
