//! Maps inputs to outputs, and deletes the inputs afterwards.

use anyhow::{Result, ensure};
use hadoop_lzo::format::lzop::Header;

use super::args::Args;
use super::output_names::get_shared_destination;
use crate::io::attributes::{Attributes, get_stored_mode};
use crate::io::console::Console;
use crate::io::input::{Source, are_small_files};
use crate::io::output::{Destination, Output};

#[derive(Clone, Copy)]
pub struct Invocation<'a> {
    pub args: &'a Args,
    pub console: &'a Console,
}

impl<'a> Invocation<'a> {
    /// Calls `visit` for each input, and reports its errors without stopping.
    pub fn for_each_source(self, mut visit: impl FnMut(Source<'a>) -> Result<()>) {
        for argument in &self.args.files {
            self.console
                .report_error(Source::from_argument(argument).and_then(|source| {
                    if source.path.is_some() && source.metadata.is_dir() {
                        self.console
                            .report_warning(&source.name, "is a directory; skipped");
                        return Ok(());
                    }
                    visit(source)
                }));
        }
    }

    /// Calls `convert` once with all inputs and the destination of -c or -o. Without those options,
    /// calls it for each input, with no destination.
    pub fn convert_files(
        self,
        convert: impl Fn(&[Source], Option<Destination>) -> Result<()>,
    ) -> Result<()> {
        let Some(destination) = get_shared_destination(self.args) else {
            self.for_each_source(|source| {
                if source.path.is_some() && !source.metadata.is_file() {
                    self.console.report_warning(
                        &source.name,
                        "is not a regular file; skipped (use -c or -o)",
                    );
                    return Ok(());
                }
                convert(&[source], None)
            });
            return Ok(());
        };
        let mut sources = Vec::new();
        self.for_each_source(|source| {
            sources.push(source);
            Ok(())
        });
        // An output that lacks one of its inputs would look complete.
        let has_missing_input = self.args.output.is_some() && self.console.has_failed();
        if sources.is_empty() || has_missing_input {
            return Ok(());
        }
        convert(&sources, Some(destination))
    }

    pub fn get_thread_count(self, sources: &[Source]) -> usize {
        if are_small_files(sources) {
            1
        } else {
            self.args.get_thread_count()
        }
    }

    /// The attributes of the output of `sources`, with the mode and time of `header` if the options
    /// allow that.
    pub fn get_attributes(self, sources: &[Source], header: Option<&Header>) -> Option<Attributes> {
        let attributes = Attributes::from_sources(sources);
        if sources.len() > 1 && self.args.acts_as_lzop() {
            return attributes.map(Attributes::clear_mtime);
        }
        let Some(header) = header else {
            return attributes;
        };
        let mut attributes = attributes.unwrap_or_default();
        if let Some(mode) = get_stored_mode(header).filter(|_| !self.args.no_mode) {
            attributes.mode = mode;
        }
        if !self.args.no_time {
            attributes.mtime = header.mtime;
        }
        Some(attributes)
    }

    pub fn create_output(
        self,
        destination: &Destination,
        sources: &[Source],
        attributes: Option<Attributes>,
    ) -> Result<Output> {
        let output = Output::create(destination, sources, attributes, self.args.is_forced())?;
        let would_delete = self.args.deletes_input()
            && sources.iter().any(|source| source.regular_path().is_some());
        ensure!(
            !would_delete || !output.is_stream() || self.args.is_forced(),
            "{}: not a regular file, so it cannot be synced before -U deletes the input; add -f to delete anyway",
            output.name
        );
        Ok(output)
    }

    /// With -U, deletes `sources`. Their output must be committed.
    pub fn delete_inputs(self, sources: &[Source]) {
        if self.args.deletes_input() {
            sources
                .iter()
                .for_each(|source| self.console.report_error(source.delete()));
        }
    }
}
