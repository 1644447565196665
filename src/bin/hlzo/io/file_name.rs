//! File name suffixes, and names in messages.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

/// Escapes control characters and invalid bytes, so that `name` cannot control a terminal.
pub fn escape_name(name: impl AsRef<OsStr>) -> String {
    let quoted = format!("{:?}", name.as_ref());
    quoted[1..quoted.len() - 1].to_owned()
}

pub fn append_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Removes `suffix`, ignoring ASCII case, if `path` has it and a file name remains.
pub fn strip_suffix(path: &Path, suffix: &str) -> Option<PathBuf> {
    let name = path.file_name()?.as_bytes();
    let (stem, end) = name.split_at(name.len().checked_sub(suffix.len())?);
    let is_file_name = !matches!(stem, b"" | b"." | b"..");
    (is_file_name && end.eq_ignore_ascii_case(suffix.as_bytes()))
        .then(|| path.with_file_name(OsStr::from_bytes(stem)))
}
