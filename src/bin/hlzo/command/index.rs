//! The `index` subcommand.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use hadoop_lzo::format::scan::{BlockScanner, index};
use hadoop_lzo::format::{Cursor, FormatErrorKind};
use walkdir::WalkDir;

use super::index_state::{IndexState, get_index_path, get_index_state};
use crate::io::attributes::Attributes;
use crate::io::console::Console;
use crate::io::file_name::escape_name;
use crate::io::input::Source;
use crate::io::output::{Destination, Output};
use crate::stream::format::Format;

/// Indexes the files among `paths`, and the `.lzo` files under the directories.
pub fn index_all(paths: &[PathBuf], rewrites_valid: bool, console: &Console) {
    for entry in paths
        .iter()
        .flat_map(|path| WalkDir::new(path).sort_by_file_name())
    {
        console.report_error(match entry {
            Ok(entry) => {
                let (path, is_argument) = (entry.path(), entry.depth() == 0);
                let is_selected =
                    !path.is_dir() && (is_argument || Format::from_path(path) == Some(Format::Lzo));
                if is_selected {
                    index_file(path, rewrites_valid, console)
                } else {
                    Ok(())
                }
            }
            Err(error) => {
                let cause = error
                    .io_error()
                    .map(ToString::to_string)
                    .unwrap_or_default();
                Err(anyhow!(
                    "{}: {cause}",
                    error.path().map(escape_name).unwrap_or_default()
                ))
            }
        });
    }
}

fn index_file(path: &Path, rewrites_valid: bool, console: &Console) -> Result<()> {
    let source = [Source::from_argument(path)?];
    let name = &source[0].name;
    ensure!(
        source[0].regular_path().is_some(),
        "{name}: is not a regular file"
    );
    let index_path = get_index_path(path);
    let index_name = escape_name(&index_path);
    let old_state = get_index_state(path)?;
    let mut file = File::open(path).with_context(|| name.clone())?;
    let (mut scanner, mut cursor) = (BlockScanner::new(&mut file), Cursor::LZOP_START);
    if let Some(offset) = scanner.scan_to_end(cursor).with_context(|| name.clone())? {
        console.report_warning(name, FormatErrorKind::AmbiguousEnd.with_offset(offset));
    }
    if matches!(old_state, IndexState::Valid) && !rewrites_valid {
        console.print_verbose(format_args!("{index_name}: already valid"));
        return Ok(());
    }

    let attributes = Attributes::from_sources(&source).map(Attributes::clear_mtime);
    let mut output = Output::create(&Destination::Derived(index_path), &source, attributes, true)?;
    let progress = console.start_progress(name, Some(source[0].metadata.len()))?;
    let mut block_count = 0_u64;
    while let Some(offset) =
        index::find_next_offset(&mut scanner, &mut cursor).with_context(|| name.clone())?
    {
        output.write(&index::encode_entry(offset))?;
        progress.set_position(offset);
        block_count += 1;
    }
    output.commit(false)?;
    match old_state {
        IndexState::Invalid(error) => console.print_info(format_args!(
            "{index_name}: replaced, as the old one {error}"
        )),
        _ => console.print_verbose(format_args!("{index_name}: {block_count} blocks")),
    }
    Ok(())
}
