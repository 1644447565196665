//! Output that gets its final name only when it is complete.

use std::ffi::OsString;
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use rustix::fs::{AtFlags, FileType, Stat, fstat, statat, unlinkat};
use rustix::io::Errno;

use super::attributes::Attributes;
use super::directory::{create_parent_directories, open_directory};
use super::file_name::escape_name;
use super::input::{Source, are_small_files};
use super::signals::exit_if_signalled;
use super::stdio::{BlockingFile, open_stdout};
use super::stored_name::StoredName;
use super::temporary_file::{TemporaryFile, close_file};

const BUFFER_LEN: usize = 32 << 10;
const OWNER_ONLY_MODE: u32 = 0o600;
/// The mode of a new file, before the umask.
const DEFAULT_MODE: u32 = 0o666;

#[derive(Clone)]
pub enum Destination {
    Stdout,
    /// A path from the command line, which may be a link or a device.
    Explicit(PathBuf),
    /// A path derived from an input's. An existing link is replaced, never followed.
    Derived(PathBuf),
    /// A name from an lzop header, under `directory`. No link in `name` is followed.
    Stored {
        directory: PathBuf,
        name: StoredName,
    },
}

impl Destination {
    pub fn to_path(&self) -> Option<PathBuf> {
        match self {
            Self::Stdout => None,
            Self::Explicit(path) | Self::Derived(path) => Some(path.clone()),
            Self::Stored { directory, name } => Some(directory.join(name.as_path())),
        }
    }

    /// The escaped name, for messages.
    pub fn format_name(&self) -> String {
        self.to_path()
            .map_or_else(|| "<stdout>".to_owned(), escape_name)
    }
}

pub struct Output {
    /// The escaped name, for messages.
    pub name: String,
    file: BufWriter<BlockingFile>,
    pending_rename: Option<PendingRename>,
}

struct PendingRename {
    temporary: TemporaryFile,
    final_name: OsString,
    may_replace: bool,
    attributes: Option<Attributes>,
}

/// A destination after links were resolved.
enum Target {
    Stream(File),
    DirectoryEntry(Arc<OwnedFd>, OsString),
}

impl Output {
    pub fn create(
        destination: &Destination,
        sources: &[Source],
        attributes: Option<Attributes>,
        may_replace: bool,
    ) -> Result<Self> {
        let open_file = || -> Result<_> {
            let (directory, final_name) = match resolve_destination(destination, may_replace)? {
                Target::Stream(file) => {
                    reject_inputs(sources, &fstat(&file)?)?;
                    return Ok((file, None));
                }
                Target::DirectoryEntry(directory, final_name) => (directory, final_name),
            };
            match statat(&directory, &final_name, AtFlags::SYMLINK_NOFOLLOW) {
                Err(Errno::NOENT) => {}
                result => {
                    let existing = statat(&directory, &final_name, AtFlags::empty()).or(result)?;
                    reject_inputs(sources, &existing)?;
                    ensure!(
                        !FileType::from_raw_mode(existing.st_mode).is_dir(),
                        "is a directory"
                    );
                    ensure!(may_replace, "already exists; use -f to overwrite it");
                }
            }
            let final_mode = attributes.and_then(Attributes::get_permissions);
            let mode = final_mode.map_or(DEFAULT_MODE, |_| OWNER_ONLY_MODE);
            let unnamed_mode = final_mode.filter(|_| are_small_files(sources));
            let (file, temporary) = TemporaryFile::create(directory, mode, unnamed_mode)?;
            Ok((
                file,
                Some(PendingRename {
                    temporary,
                    final_name,
                    may_replace,
                    attributes,
                }),
            ))
        };
        let name = destination.format_name();
        let (file, pending_rename) = open_file().with_context(|| name.clone())?;
        let file = BufWriter::with_capacity(BUFFER_LEN, BlockingFile(file));
        Ok(Self {
            name,
            file,
            pending_rename,
        })
    }

    /// Whether this is standard output, a pipe or a device, and not a new regular file.
    pub fn is_stream(&self) -> bool {
        self.pending_rename.is_none()
    }

    pub fn is_terminal(&self) -> bool {
        self.is_stream() && self.file.get_ref().0.is_terminal()
    }

    /// Whether both outputs will be committed to the same directory entry.
    pub fn has_same_target(&self, other: &Self) -> bool {
        let identify = |output: &Self| {
            let pending_rename = output.pending_rename.as_ref()?;
            let directory = fstat(pending_rename.temporary.directory()).ok()?;
            Some((
                directory.st_dev,
                directory.st_ino,
                pending_rename.final_name.clone(),
            ))
        };
        !self.is_stream() && identify(self) == identify(other)
    }

    /// Deletes the file that [`Self::commit`] would replace, if there is one.
    pub fn delete_replaced_file(&self) -> Result<()> {
        let Some(PendingRename {
            temporary,
            final_name,
            may_replace: true,
            ..
        }) = &self.pending_rename
        else {
            return Ok(());
        };
        match unlinkat(temporary.directory(), final_name, AtFlags::empty()) {
            Err(Errno::NOENT) => Ok(()),
            result => result.with_context(|| self.name.clone()),
        }
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.file
            .write_all(bytes)
            .with_context(|| self.name.clone())
    }

    pub fn flush(&mut self) -> Result<()> {
        self.file.flush().with_context(|| self.name.clone())
    }

    /// Closes and renames the file. With `is_durable`, it is synced to disk when this returns.
    pub fn commit(self, is_durable: bool) -> Result<()> {
        exit_if_signalled();
        let commit = || -> io::Result<()> {
            let BlockingFile(file) = self
                .file
                .into_inner()
                .map_err(io::IntoInnerError::into_error)?;
            if let Some(PendingRename {
                attributes: Some(attributes),
                ..
            }) = &self.pending_rename
            {
                // As with `cp`, a file system without modes or times causes no error.
                let _ = attributes.apply(&file);
            }
            if is_durable && file.metadata()?.is_file() {
                file.sync_all()?;
            }
            let Some(PendingRename {
                mut temporary,
                final_name,
                may_replace,
                ..
            }) = self.pending_rename
            else {
                return close_file(file);
            };
            // Linking an unnamed file changes its link count, which must be synced too.
            let linked_file = is_durable.then(|| file.try_clone()).transpose()?;
            temporary.commit(file, &final_name, may_replace)?;
            if let Some(file) = linked_file {
                file.sync_all()?;
                temporary.sync_directory()?;
            }
            Ok(())
        };
        commit().context(self.name)
    }
}

fn resolve_destination(destination: &Destination, may_replace: bool) -> Result<Target> {
    let resolve_path = |path: &Path| {
        let ends_with_slash = path.as_os_str().as_encoded_bytes().ends_with(b"/");
        let name = path
            .file_name()
            .filter(|_| !ends_with_slash)
            .context("is not a file name")?;
        let directory = open_directory(path.parent().unwrap_or(path))?;
        Ok(Target::DirectoryEntry(directory, name.to_owned()))
    };
    match destination {
        Destination::Stdout => Ok(Target::Stream(open_stdout()?.0)),
        Destination::Derived(path) => resolve_path(path),
        Destination::Explicit(path) => {
            match fs::metadata(path).map(|existing| existing.file_type()) {
                Ok(file_type) if file_type.is_file() => resolve_path(&fs::canonicalize(path)?),
                Ok(file_type) if may_replace || !file_type.is_block_device() => {
                    ensure!(!file_type.is_dir(), "is a directory");
                    Ok(Target::Stream(OpenOptions::new().write(true).open(path)?))
                }
                _ => resolve_path(path),
            }
        }
        Destination::Stored { directory, name } => Ok(Target::DirectoryEntry(
            create_parent_directories(directory, name)?,
            name.as_path().file_name().unwrap_or_default().to_owned(),
        )),
    }
}

fn reject_inputs(sources: &[Source], existing: &Stat) -> Result<()> {
    let is_input = sources
        .iter()
        .any(|source| source.is_same_file(existing.st_dev, existing.st_ino));
    ensure!(!is_input, "input and output are the same file");
    Ok(())
}
