//! The mode, time and owner that an output file inherits.

use std::fs::{File, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::time::{Duration, SystemTime};

use hadoop_lzo::format::lzop::Header;

use super::input::Source;

const PERMISSION_BITS: u32 = 0o777;
const GROUP_BITS: u32 = 0o070;
const LZOP_FLAG_STDIN: u32 = 0x4;

/// The mode in `header`. As in lzop, a member that was read from standard input has none.
pub fn get_stored_mode(header: &Header) -> Option<u32> {
    (header.mode != 0 && header.flags() & LZOP_FLAG_STDIN == 0).then_some(header.mode)
}

#[derive(Clone, Copy, Default)]
pub struct Attributes {
    /// Includes the file type bits; 0 means unknown.
    pub mode: u32,
    /// In seconds since 1970; 0 means unknown.
    pub mtime: u64,
    owner: Option<u32>,
    group: Option<u32>,
}

impl Attributes {
    /// The attributes of the first regular file, restricted to the permissions that all of them
    /// have. `None` if no source is a regular file.
    pub fn from_sources(sources: &[Source]) -> Option<Self> {
        let mut files = sources
            .iter()
            .filter_map(|source| source.regular_path().map(|_| &source.metadata));
        let first = files.next()?;
        Some(Self {
            mode: files.fold(first.mode(), |mode, other| mode & other.mode()),
            mtime: first.mtime().try_into().unwrap_or(0),
            owner: Some(first.uid()),
            group: Some(first.gid()),
        })
    }

    pub fn get_permissions(self) -> Option<u32> {
        (self.mode != 0).then_some(self.mode & PERMISSION_BITS)
    }

    pub fn clear_mtime(self) -> Self {
        Self { mtime: 0, ..self }
    }

    pub fn apply(self, file: &File) -> io::Result<()> {
        let current = file.metadata()?;
        let has_group = self
            .group
            .is_none_or(|group| group == current.gid() || fchown(file, None, Some(group)).is_ok());
        if let Some(mut mode) = self.get_permissions() {
            if !has_group {
                // A group other than the input's gets no more permissions than other users.
                mode &= !GROUP_BITS | mode << 3;
            }
            if mode != current.mode() & PERMISSION_BITS {
                file.set_permissions(Permissions::from_mode(mode))?;
            }
        }
        if self.owner.is_some_and(|owner| owner != current.uid()) {
            // Only root may change the owner.
            let _ = fchown(file, self.owner, None);
        }
        match SystemTime::UNIX_EPOCH.checked_add(Duration::from_secs(self.mtime)) {
            Some(time) if self.mtime > 0 => file.set_modified(time),
            _ => Ok(()),
        }
    }
}
