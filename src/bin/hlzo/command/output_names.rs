//! Chooses the output of an input file or of one of its members.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use hadoop_lzo::format::lzop::Header;

use super::args::Args;
use crate::io::file_name::append_suffix;
use crate::io::input::Source;
use crate::io::output::Destination;
use crate::io::stored_name::StoredName;
use crate::stream::format::get_uncompressed_path;

/// lzop's suffix for the output of a file whose own suffix is unknown.
const FALLBACK_SUFFIX: &str = ".raw";

/// The destination that -c or -o gives all inputs.
pub fn get_shared_destination(args: &Args) -> Option<Destination> {
    match &args.output {
        Some(path) => Some(Destination::Explicit(path.clone())),
        None => args.stdout.then_some(Destination::Stdout),
    }
}

/// The destination for a `path` that is derived from an input's, moved to the directory of -p.
pub fn derive_destination(args: &Args, path: PathBuf) -> Destination {
    Destination::Derived(match (&args.output_directory, path.file_name()) {
        (Some(directory), Some(name)) => directory.join(name),
        _ => path,
    })
}

/// The destination of decompressed data without -c, -o or a stored name.
pub fn derive_uncompressed_destination(
    args: &Args,
    source: &Source,
    accepts_any_suffix: bool,
) -> Result<Destination> {
    let Some(path) = source.path else {
        return args
            .output_directory
            .is_none()
            .then_some(Destination::Stdout)
            .with_context(|| {
                format!(
                    "{}: -p needs an output name; use -N with a stored name, or -o",
                    source.name
                )
            });
    };
    let path = get_uncompressed_path(path, args.suffix.as_deref())
        .or_else(|| accepts_any_suffix.then(|| append_suffix(path, FALLBACK_SUFFIX)))
        .with_context(|| format!("{}: unknown suffix; use -c, -o or -S", source.name))?;
    Ok(derive_destination(args, path))
}

/// The destination for the name in `header`: under the directory of -p, or else that of `source`.
/// `None` if there is no name or no such directory.
pub fn get_stored_destination(
    args: &Args,
    source: &Source,
    header: &Header,
) -> Option<Destination> {
    let directory = args
        .output_directory
        .as_deref()
        .or_else(|| source.path.and_then(Path::parent))?;
    Some(Destination::Stored {
        directory: directory.to_owned(),
        name: StoredName::parse(&header.name, args.stored_path)?,
    })
}
