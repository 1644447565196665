//! Checks the `.index` file of an lzop file.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use hadoop_lzo::format::scan::index::{Coverage, Index, IndexError, IndexErrorKind};
use hadoop_lzo::format::scan::{BlockScanner, ScanError};
use hadoop_lzo::format::{FormatError, FormatErrorKind};

use crate::io::file_name::{append_suffix, escape_name};

pub enum IndexState {
    Missing,
    Valid,
    Partial,
    Invalid(IndexErrorKind),
}

pub fn get_index_path(lzop_path: &Path) -> PathBuf {
    append_suffix(lzop_path, ".index")
}

/// Compares the index of an lzop file with every block header.
pub fn get_index_state(lzop_path: &Path) -> Result<IndexState> {
    match check_index(lzop_path, |index, scanner, len| {
        index.check_every_entry(scanner, len)
    }) {
        Ok(None) => Ok(IndexState::Missing),
        Ok(Some(Coverage::WholeFile | Coverage::FirstMember)) => Ok(IndexState::Valid),
        Ok(Some(Coverage::Partial)) => Ok(IndexState::Partial),
        Err(IndexError::Invalid(error)) => Ok(IndexState::Invalid(error)),
        Err(IndexError::Scan(error)) => Err(error).with_context(|| escape_name(lzop_path)),
    }
}

/// Detects a file that is truncated between blocks from index entries past its end.
pub fn detect_truncation(lzop_path: &Path) -> Option<FormatError> {
    match check_index(lzop_path, |index, scanner, len| {
        index.check_ends(scanner, len)
    }) {
        Err(IndexError::Scan(ScanError::Format(error)))
            if matches!(error.kind, FormatErrorKind::TruncatedBeforeIndexed(_)) =>
        {
            Some(error)
        }
        _ => None,
    }
}

fn check_index(
    lzop_path: &Path,
    compare: impl FnOnce(&mut Index, &mut BlockScanner, u64) -> Result<Coverage, IndexError>,
) -> Result<Option<Coverage>, IndexError> {
    let index_path = get_index_path(lzop_path);
    if !index_path.is_file() {
        return Ok(None);
    }
    let add_index_context =
        |error: io::Error| io::Error::new(error.kind(), format!("its index: {error}"));
    let (mut file, mut index_file) = (
        File::open(lzop_path)?,
        File::open(index_path).map_err(add_index_context)?,
    );
    let (file_len, index_len) = (file.metadata()?.len(), index_file.metadata()?.len());
    compare(
        &mut Index::new(&mut index_file, index_len)?,
        &mut BlockScanner::new(&mut file),
        file_len,
    )
    .map(Some)
}
