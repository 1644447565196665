//! The file name in an lzop header, which is untrusted input.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};

/// A non-empty relative path without `.` or `..` components.
#[derive(Clone)]
pub struct StoredName(PathBuf);

impl StoredName {
    /// Normalizes `name` as if the current directory were the root. Without `keeps_directories`,
    /// only the last component remains. Returns `None` if no component does.
    pub fn parse(name: &[u8], keeps_directories: bool) -> Option<Self> {
        let mut path = PathBuf::new();
        for component in Path::new(OsStr::from_bytes(name)).components() {
            match component {
                Component::Normal(component) => path.push(component),
                Component::ParentDir => drop(path.pop()),
                _ => {}
            }
        }
        let file_name = PathBuf::from(path.file_name()?);
        Some(Self(if keeps_directories { path } else { file_name }))
    }

    pub fn as_path(&self) -> &Path {
        &self.0
    }
}
