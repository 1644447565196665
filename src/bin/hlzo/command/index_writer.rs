//! Writes the index of an lzop file while that is being compressed.

use std::fs;

use anyhow::{Result, anyhow, ensure};
use hadoop_lzo::format::Writer;
use hadoop_lzo::format::scan::index::encode_entry;

use super::args::Args;
use super::index_state::get_index_path;
use crate::io::attributes::Attributes;
use crate::io::file_name::escape_name;
use crate::io::input::Source;
use crate::io::output::{Destination, Output};

pub struct IndexWriter {
    output: Output,
}

impl IndexWriter {
    /// Creates an index for --index, or if the output has an old one, which hadoop-lzo would use
    /// and lose rows.
    pub fn create_if_needed(
        destination: &Destination,
        lzop: &Output,
        sources: &[Source],
        attributes: Option<Attributes>,
        args: &Args,
    ) -> Result<Option<Self>> {
        let default_path = destination
            .to_path()
            .filter(|_| !lzop.is_stream())
            .map(|path| get_index_path(&path));
        let old_path = default_path.as_ref().filter(|path| path.exists());
        let destination = match (&args.index, &default_path, old_path) {
            (Some(Some(path)), _, old) => {
                if let Some(old) = old {
                    ensure!(
                        fs::canonicalize(path).ok() == fs::canonicalize(old).ok(),
                        "{}: would become stale; remove it",
                        escape_name(old)
                    );
                }
                Destination::Explicit(path.clone())
            }
            (Some(None), Some(path), _) | (None, _, Some(path)) => {
                Destination::Derived(path.clone())
            }
            (Some(None), None, _) => {
                return Err(anyhow!(
                    "{}: not a regular file, so its index has no default path; use --index=FILE",
                    lzop.name
                ));
            }
            (None, _, None) => return Ok(None),
        };
        let output = Output::create(
            &destination,
            sources,
            attributes.map(Attributes::clear_mtime),
            args.is_forced(),
        )?;
        ensure!(
            !output.has_same_target(lzop),
            "{}: cannot be its own index",
            lzop.name
        );
        Ok(Some(Self { output }))
    }

    /// Adds the entries for `frames` from `writer`, which start at `offset` in the file.
    pub fn add_frames(&mut self, writer: Writer, frames: &[u8], offset: u64) -> Result<()> {
        for block_offset in writer.list_block_offsets(frames, offset) {
            self.output.write(&encode_entry(block_offset))?;
        }
        self.output.flush()
    }

    /// Deletes the old index, calls `commit_file` and commits the new index, so that no index ever
    /// exists beside the wrong file.
    pub fn commit_after(self, commit_file: impl FnOnce() -> Result<()>) -> Result<()> {
        self.output.delete_replaced_file()?;
        commit_file()?;
        self.output.commit(false)
    }
}
