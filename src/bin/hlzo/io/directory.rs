//! Opens the directory that receives an output file.

use std::cell::RefCell;
use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use rustix::fs::{AtFlags, FileType, Mode, OFlags, mkdirat, open, openat, statat};
use rustix::io::Errno;

use super::file_name::escape_name;
use super::stored_name::StoredName;

const OPEN_FLAGS: OFlags = OFlags::PATH.union(OFlags::DIRECTORY).union(OFlags::CLOEXEC);
/// The mode of a new directory, before the umask.
const DIRECTORY_MODE: Mode = Mode::from_raw_mode(0o777);

/// An empty `path` means the current directory. Consecutive files mostly share their directory, so
/// the last one stays open.
pub fn open_directory(path: &Path) -> io::Result<Arc<OwnedFd>> {
    thread_local! {
        static LAST_DIRECTORY: RefCell<Option<(PathBuf, Arc<OwnedFd>)>> = const { RefCell::new(None) };
    }
    let path = if path.as_os_str().is_empty() {
        Path::new(".")
    } else {
        path
    };
    LAST_DIRECTORY.with_borrow_mut(|last| match last {
        Some((last_path, directory)) if last_path.as_os_str() == path.as_os_str() => {
            Ok(directory.clone())
        }
        _ => {
            let directory = Arc::new(open(path, OPEN_FLAGS, Mode::empty())?);
            *last = Some((path.to_owned(), directory.clone()));
            Ok(directory)
        }
    })
}

/// Opens the parent directory of `name` under `root`, and creates the missing directories. Each is
/// opened relative to the previous one and must not be a symbolic link, so the result is inside
/// `root` even if another process changes the tree.
pub fn create_parent_directories(root: &Path, name: &StoredName) -> Result<Arc<OwnedFd>> {
    let mut directory = open_directory(root)?;
    for component in name.as_path().parent().into_iter().flatten() {
        let open_child = || {
            openat(
                &directory,
                component,
                OPEN_FLAGS | OFlags::NOFOLLOW,
                Mode::empty(),
            )
        };
        let child = match open_child() {
            Err(Errno::NOENT) => match mkdirat(&directory, component, DIRECTORY_MODE) {
                Ok(()) | Err(Errno::EXIST) => open_child(),
                Err(error) => Err(error),
            },
            result => result,
        };
        if child.is_err()
            && statat(&directory, component, AtFlags::SYMLINK_NOFOLLOW)
                .is_ok_and(|status| FileType::from_raw_mode(status.st_mode).is_symlink())
        {
            bail!(
                "{} is a symbolic link, which a stored path may not follow",
                escape_name(component)
            );
        }
        directory = Arc::new(child.with_context(|| escape_name(component))?);
    }
    Ok(directory)
}
