//! The formats that the command offers, and their suffixes.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use hadoop_lzo::block::Decoder;
use hadoop_lzo::format::{Container, Cursor};

use crate::io::file_name::{append_suffix, strip_suffix};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// The lzop file, with checksums (Hadoop's LzopCodec)
    #[value(alias = "lzop")]
    Lzo,
    /// Hadoop's LzoCodec
    #[value(name = "lzo_deflate", alias = "lzo-deflate")]
    LzoDeflate,
    /// Hadoop's SnappyCodec
    Snappy,
    /// The Snappy framing format, with checksums
    Sz,
    /// snappy-java's SnappyOutputStream
    SnappyJava,
    /// One Snappy block of up to 64 MiB, without a container
    RawSnappy,
    /// One LZO1X block of up to 64 MiB, without a container
    RawLzo,
    /// One LZO1X block of up to 64 MiB, with python-lzo's header
    PythonLzo,
}

/// lzop's short form of `.tar.lzo`.
pub const TAR_SUFFIX: &str = ".tzo";

/// What other writers name lzop files.
const OTHER_LZOP_SUFFIXES: [&str; 3] = [".lzop", ".LZO", ".lzo.txt"];

impl Format {
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Lzo | Self::RawLzo | Self::PythonLzo => ".lzo",
            Self::LzoDeflate => ".lzo_deflate",
            Self::Snappy | Self::SnappyJava | Self::RawSnappy => ".snappy",
            Self::Sz => ".sz",
        }
    }

    /// The value of `--format`.
    pub fn get_name(self) -> String {
        let value = self.to_possible_value().expect("no format is hidden");
        value.get_name().to_owned()
    }

    pub fn container(self) -> Container {
        match self {
            Self::Lzo => Container::Lzop,
            Self::LzoDeflate | Self::Snappy => Container::BlockStream,
            Self::Sz => Container::FramedSnappy,
            Self::SnappyJava => Container::SnappyJava,
            Self::RawSnappy | Self::RawLzo => Container::Raw,
            Self::PythonLzo => Container::PythonLzo,
        }
    }

    pub fn is_snappy(self) -> bool {
        matches!(
            self,
            Self::Snappy | Self::Sz | Self::SnappyJava | Self::RawSnappy
        )
    }

    /// The format that `cursor` parses.
    pub fn from_cursor(cursor: Cursor) -> Self {
        let key = (cursor.container(), cursor.decoder() == Decoder::Snappy);
        let mut formats = Self::value_variants().iter().copied();
        (formats.find(|format| (format.container(), format.is_snappy()) == key))
            .expect("every container and algorithm has a format")
    }

    /// The format that the suffix of `path` indicates.
    pub fn from_path(path: &Path) -> Option<Self> {
        let mut formats = Self::value_variants().iter().copied();
        formats.find(|format| strip_suffix(path, format.suffix()).is_some())
    }
}

/// The name that `path` decompresses to.
pub fn get_uncompressed_path(path: &Path, custom_suffix: Option<&str>) -> Option<PathBuf> {
    let default_suffix = Format::from_path(path).map(Format::suffix);
    let mut suffixes = custom_suffix
        .into_iter()
        .chain(default_suffix)
        .chain(OTHER_LZOP_SUFFIXES);
    suffixes
        .find_map(|suffix| strip_suffix(path, suffix))
        .or_else(|| Some(append_suffix(&strip_suffix(path, TAR_SUFFIX)?, ".tar")))
}
