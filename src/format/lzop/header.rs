//! The header that starts each member.

use super::layout::Layout;
use crate::block::Encoder;
use crate::format::checksum::Checksum;
use crate::format::container::LZOP_MAGIC;

/// The version of liblzo2, 2.10, whose bitstreams we match. hadoop-lzo rejects a header with a low one.
pub const LIBRARY_VERSION: u16 = 0x20a0;
/// hadoop-lzo's own, and the newest that it reads.
const WRITTEN_VERSION: u16 = 0x1010;
/// From this version on, headers hold the version needed, the level and the high half of the time.
pub(super) const LONG_FORM_VERSION: u16 = 0x0940;

const FLAGS_BLOCK_CHECKSUM: u32 = 0x101;
const FLAG_MULTIPART: u32 = 0x400;
const FLAG_PATH: u32 = 0x2000;
const FLAGS_UNIX: u32 = 0x0300_0000;

pub(super) const METHOD_LZO1X_1: u8 = 1;
pub(super) const METHOD_LZO1X_999: u8 = 3;
const LZO1X_1_LEVEL: u8 = 5;
const REGULAR_FILE_MODE: u32 = 0o100_644;

/// The fields of a member's header.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    /// 1 and 2 are forms of LZO1X-1 and 3 is LZO1X-999; all share one bitstream.
    pub method: u8,
    /// The compression level, from 1 to 9; only informative.
    pub level: u8,
    /// The original's Unix file mode.
    pub mode: u32,
    /// The original's modification time, in seconds since 1970.
    pub mtime: u64,
    /// The original's name, in any encoding; only 255 bytes are written. Never trust it as a path.
    pub name: Vec<u8>,
    pub(super) flags: u32,
    pub(super) filter: u8,
    pub(super) versions: [u16; 3],
}

impl Header {
    /// The header for blocks from a [`Writer`](crate::format::Writer) with this encoder.
    pub fn new(encoder: Encoder, mtime: u64) -> Self {
        let (method, level) = match encoder {
            Encoder::Lzo1x999(level) => (METHOD_LZO1X_999, level),
            _ => (METHOD_LZO1X_1, LZO1X_1_LEVEL),
        };
        Self {
            method,
            level,
            mode: REGULAR_FILE_MODE,
            mtime,
            name: Vec::new(),
            flags: Layout::from_checksum(Some(Checksum::Crc32)).checksum_flags() | FLAGS_UNIX,
            filter: 0,
            versions: [WRITTEN_VERSION, LIBRARY_VERSION, LONG_FORM_VERSION],
        }
    }

    /// Declares `checksum` for each block instead of CRC-32, to match
    /// [`Writer::with_checksum`](crate::format::Writer::with_checksum).
    #[must_use]
    pub fn with_checksum(mut self, checksum: Option<Checksum>) -> Self {
        self.flags &= !FLAGS_BLOCK_CHECKSUM;
        self.flags |= Layout::from_checksum(checksum).checksum_flags();
        self
    }

    /// Declares that [`Self::name`] includes directories, as `lzop -P` does.
    #[must_use]
    pub fn with_path_flag(mut self) -> Self {
        self.flags |= FLAG_PATH;
        self
    }

    /// Declares that the member is one file of an archive. hadoop-lzo rejects this flag.
    #[must_use]
    pub fn with_multipart_flag(mut self) -> Self {
        self.flags |= FLAG_MULTIPART;
        self
    }

    /// Whether the member is one file of an archive.
    pub fn is_multipart(&self) -> bool {
        self.flags & FLAG_MULTIPART != 0
    }

    /// The versions of the writer, of its LZO library, and of the oldest `lzop` that reads the member.
    pub fn versions(&self) -> [u16; 3] {
        self.versions
    }

    /// The method, by the name that `lzop` gives it.
    pub fn method_name(&self) -> &'static str {
        match self.method {
            METHOD_LZO1X_1 => "LZO1X-1",
            METHOD_LZO1X_999 => "LZO1X-999",
            _ => "LZO1X-1(15)",
        }
    }

    /// The flags, as the file holds them.
    pub fn flags(&self) -> u32 {
        self.flags
    }

    /// How the member's blocks are laid out.
    pub fn layout(&self) -> Layout {
        Layout::new(self.flags, self.filter)
    }

    /// The header as a file stores it, for blocks from a [`Writer`](crate::format::Writer).
    pub fn to_bytes(&self) -> Vec<u8> {
        let name = &self.name[..self.name.len().min(u8::MAX.into())];
        let fields = [
            &WRITTEN_VERSION.to_be_bytes()[..],
            &LIBRARY_VERSION.to_be_bytes(),
            &LONG_FORM_VERSION.to_be_bytes(),
            &[self.method, self.level],
            &(self.flags & (FLAGS_BLOCK_CHECKSUM | FLAG_MULTIPART | FLAG_PATH) | FLAGS_UNIX)
                .to_be_bytes(),
            &self.mode.to_be_bytes(),
            &self.mtime.rotate_left(32).to_be_bytes(),
            &[name.len() as u8],
            name,
        ]
        .concat();
        let checksum = Checksum::Adler32.compute(&fields).to_be_bytes();
        [&LZOP_MAGIC[..], &fields, &checksum].concat()
    }
}
