//! An open input file, or standard input.

use std::fs::{self, File, Metadata};
use std::io::{self, IsTerminal, Read, Seek, SeekFrom};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::slice;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;

use super::console::Console;
use super::file_name::escape_name;
use super::signals::exit_if_signalled;
use super::stdio::{BlockingFile, open_stdin};

/// Up to this size, the fixed cost of a file exceeds the cost of its data.
const MAX_SMALL_FILE_LEN: u64 = 64 << 10;

/// An input before it is opened. Opening a named pipe may block indefinitely.
pub struct Source<'a> {
    /// None for standard input.
    pub path: Option<&'a Path>,
    /// The escaped name, for messages.
    pub name: String,
    pub metadata: Metadata,
}

pub struct Input<'a> {
    pub source: &'a Source<'a>,
    file: BlockingFile,
    progress: Option<ProgressBar>,
}

impl<'a> Source<'a> {
    pub fn from_argument(argument: &'a Path) -> Result<Self> {
        let path = Some(argument).filter(|path| path.as_os_str() != "-");
        let name = path.map_or("<stdin>".to_owned(), escape_name);
        let metadata = path.map_or_else(|| open_stdin()?.0.metadata(), fs::metadata);
        let metadata = metadata.with_context(|| name.clone())?;
        Ok(Self {
            path,
            name,
            metadata,
        })
    }

    pub fn open(&'a self, console: &Console) -> Result<Input<'a>> {
        let file = self
            .path
            .map_or_else(open_stdin, |path| File::open(path).map(BlockingFile));
        let file = file.with_context(|| self.name.clone())?;
        let len = self.metadata.is_file().then_some(self.metadata.len());
        let progress = (!are_small_files(slice::from_ref(self)))
            .then(|| console.start_progress(&self.name, len));
        Ok(Input {
            source: self,
            file,
            progress: progress.transpose()?,
        })
    }

    /// The path, if it names a regular file.
    pub fn regular_path(&self) -> Option<&'a Path> {
        self.path.filter(|_| self.metadata.is_file())
    }

    /// Whether this is the regular file with these device and inode numbers.
    pub fn is_same_file(&self, device: u64, inode: u64) -> bool {
        self.metadata.is_file() && (device, inode) == (self.metadata.dev(), self.metadata.ino())
    }

    /// Deletes the file, unless it has changed and so contains data that the output lacks.
    pub fn delete(&self) -> Result<()> {
        let Some(path) = self.regular_path() else {
            return Ok(());
        };
        let delete = || {
            let (before, after) = (&self.metadata, fs::metadata(path)?);
            let is_unchanged = self.is_same_file(after.dev(), after.ino())
                && (after.len(), after.modified()?) == (before.len(), before.modified()?);
            ensure!(is_unchanged, "the file changed while it was being read");
            Ok(fs::remove_file(path)?)
        };
        delete().with_context(|| format!("{}: not deleted", self.name))
    }
}

/// Whether `sources` are regular files, and too small in total for threads or a progress bar.
pub fn are_small_files(sources: &[Source]) -> bool {
    let lengths = sources
        .iter()
        .map(|source| source.metadata.is_file().then_some(source.metadata.len()));
    lengths
        .sum::<Option<u64>>()
        .is_some_and(|len| len <= MAX_SMALL_FILE_LEN)
}

impl Input<'_> {
    pub fn is_terminal(&self) -> bool {
        !self.source.metadata.is_file() && self.file.0.is_terminal()
    }

    /// Reads the available bytes. Returns 0 at the end of the input.
    pub fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        let len = self
            .file
            .read(buffer)
            .with_context(|| self.source.name.clone())?;
        exit_if_signalled();
        self.add_progress(len as u64);
        Ok(len)
    }

    /// Skips `len` bytes, or to the end of the input, and returns the number skipped.
    pub fn skip(&mut self, len: u64) -> Result<u64> {
        let mut skip = || {
            if !self.source.metadata.is_file() {
                return io::copy(&mut (&mut self.file).take(len), &mut io::sink());
            }
            let position = self.file.0.seek(SeekFrom::Current(len as i64))?;
            Ok(len.saturating_sub(position.saturating_sub(self.source.metadata.len())))
        };
        let skipped = skip().with_context(|| self.source.name.clone())?;
        self.add_progress(skipped);
        Ok(skipped)
    }

    fn add_progress(&self, len: u64) {
        if let Some(progress) = &self.progress {
            progress.inc(len);
        }
    }
}
