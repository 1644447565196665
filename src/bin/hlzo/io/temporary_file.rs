//! A file that is deleted unless it is committed under its final name.

use std::ffi::OsStr;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, IntoRawFd, OwnedFd};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use rustix::fs::{
    AtFlags, Mode, OFlags, RenameFlags, fsync, linkat, openat, renameat, renameat_with, unlinkat,
};
use rustix::io::Errno;

use super::signals::{CleanupGuard, TemporaryName};

const DESCRIPTOR_DIRECTORY: &str = "/proc/self/fd";
const WRITE_FLAGS: OFlags = OFlags::WRONLY.union(OFlags::CLOEXEC);

pub struct TemporaryFile {
    /// `None` for an unnamed or renamed file. Declared before `directory`, so that it is dropped first.
    name: Option<(TemporaryName, CleanupGuard)>,
    directory: Arc<OwnedFd>,
}

impl TemporaryFile {
    /// Creates a hidden file with `mode`, less the umask, in `directory`.
    ///
    /// With an `unnamed_mode`, it first tries a file with that mode and no name, which no other
    /// user can open. Linking that takes about a third less CPU time than a rename, counting the
    /// creation, but cannot replace an existing file.
    pub fn create(
        directory: Arc<OwnedFd>,
        mode: u32,
        unnamed_mode: Option<u32>,
    ) -> io::Result<(File, Self)> {
        static CAN_LINK_DESCRIPTORS: LazyLock<bool> =
            LazyLock::new(|| Path::new(DESCRIPTOR_DIRECTORY).is_dir());
        if let Some(mode) = unnamed_mode
            && *CAN_LINK_DESCRIPTORS
            && let Ok(file) = openat(
                &directory,
                c".",
                WRITE_FLAGS | OFlags::TMPFILE,
                Mode::from_raw_mode(mode),
            )
        {
            return Ok((
                file.into(),
                Self {
                    name: None,
                    directory,
                },
            ));
        }
        let (name, cleanup_guard) = generate_name(directory.as_fd());
        let flags = WRITE_FLAGS | OFlags::CREATE | OFlags::EXCL;
        let file = openat(
            &directory,
            name.as_c_str(),
            flags,
            Mode::from_raw_mode(mode),
        )?;
        Ok((
            file.into(),
            Self {
                name: Some((name, cleanup_guard)),
                directory,
            },
        ))
    }

    pub fn directory(&self) -> BorrowedFd<'_> {
        self.directory.as_fd()
    }

    /// Closes `file`, which [`Self::create`] returned, and names it `final_name`. Fails if that
    /// exists, unless `may_replace`.
    pub fn commit(&mut self, file: File, final_name: &OsStr, may_replace: bool) -> io::Result<()> {
        if self.name.is_none() {
            match self.link_descriptor(&file, final_name) {
                Ok(()) => {
                    return close_file(file).inspect_err(|_| {
                        let _ = unlinkat(&self.directory, final_name, AtFlags::empty());
                    });
                }
                // Only a rename replaces a file atomically.
                Err(Errno::EXIST) if may_replace => {
                    let (name, cleanup_guard) = generate_name(self.directory());
                    self.link_descriptor(&file, name.as_c_str())?;
                    self.name = Some((name, cleanup_guard));
                }
                Err(error) => return Err(error.into()),
            }
        }
        close_file(file)?;
        self.rename_to(final_name, may_replace)
    }

    /// Makes the commit durable.
    pub fn sync_directory(&self) -> io::Result<()> {
        let flags = OFlags::RDONLY | OFlags::CLOEXEC;
        Ok(fsync(openat(&self.directory, c".", flags, Mode::empty())?)?)
    }

    fn link_descriptor(
        &self,
        file: &File,
        name: impl rustix::path::Arg + Copy,
    ) -> Result<(), Errno> {
        match linkat(file, c"", &self.directory, name, AtFlags::EMPTY_PATH) {
            // Before Linux 6.10, `AT_EMPTY_PATH` requires a capability.
            Err(Errno::NOENT) => {
                let path = format!("{DESCRIPTOR_DIRECTORY}/{}", file.as_raw_fd());
                linkat(
                    rustix::fs::CWD,
                    path,
                    &self.directory,
                    name,
                    AtFlags::SYMLINK_FOLLOW,
                )
            }
            result => result,
        }
    }

    fn rename_to(&mut self, final_name: &OsStr, may_replace: bool) -> io::Result<()> {
        let Some((name, _)) = &self.name else {
            return Err(Errno::NOENT.into());
        };
        let (directory, name) = (&self.directory, name.as_c_str());
        if may_replace {
            renameat(directory, name, directory, final_name)?;
        } else {
            match renameat_with(
                directory,
                name,
                directory,
                final_name,
                RenameFlags::NOREPLACE,
            ) {
                // NFS and kernels before 3.15 lack the flag. `drop` removes the temporary link.
                Err(Errno::INVAL | Errno::NOSYS) => {
                    return Ok(linkat(
                        directory,
                        name,
                        directory,
                        final_name,
                        AtFlags::empty(),
                    )?);
                }
                result => result?,
            }
        }
        self.name = None;
        Ok(())
    }
}

impl Drop for TemporaryFile {
    fn drop(&mut self) {
        if let Some((name, _)) = &self.name {
            let _ = unlinkat(&self.directory, name.as_c_str(), AtFlags::empty());
        }
    }
}

/// Unlike `drop`, this reports errors: a network file system may detect a full disk only now.
pub fn close_file(file: File) -> io::Result<()> {
    // SAFETY: `into_raw_fd` transfers ownership of an open descriptor.
    Ok(unsafe { rustix::io::try_close(file.into_raw_fd()) }?)
}

fn generate_name(directory: BorrowedFd) -> (TemporaryName, CleanupGuard) {
    let id = RandomState::new().hash_one(());
    (
        TemporaryName::new(id),
        CleanupGuard::register(directory, id),
    )
}
