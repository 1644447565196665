//! The command line, and one module for each operation that it selects.

mod args;
mod compress;
mod compressed_input;
mod decompress;
mod extract;
mod generate;
mod index;
mod index_state;
mod index_writer;
mod invocation;
mod level;
mod list;
mod list_members;
mod output_names;
pub mod parse;
mod scan;

use anyhow::{Context, Result, ensure};

use crate::io::console::Console;
use crate::io::file_name::escape_name;
use args::{Args, Subcommand};
use invocation::Invocation;

/// Runs the operation that `args` selects. Errors in single files are reported to `console`.
pub fn run_command(args: &Args, console: &Console) -> Result<()> {
    let invocation = Invocation { args, console };
    if let Some(directory) = args
        .output_directory
        .as_ref()
        .filter(|path| !path.as_os_str().is_empty())
    {
        ensure!(
            directory.is_dir(),
            "{}: the path of -p is not a directory",
            escape_name(directory)
        );
    }
    match (args.generate, &args.command) {
        (Some(document), _) => generate::print_document(document).context("<stdout>"),
        (_, Some(Subcommand::Index { paths, force })) => {
            index::index_all(paths, *force, console);
            Ok(())
        }
        _ if args.ls.is_some() || args.info || args.is_listing() && args.acts_as_lzop() => {
            list_members::list_all(invocation)
        }
        _ if args.is_listing() => list::list_all(invocation),
        _ if args.test => {
            invocation.for_each_source(|source| decompress::test_file(invocation, source));
            Ok(())
        }
        _ if args.decompress || args.salvage => decompress::decompress_all(invocation),
        _ => compress::compress_all(invocation),
    }
}
