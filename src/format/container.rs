//! The containers, and the magic numbers that identify a file.

use std::fmt;

pub(super) const LZOP_MAGIC: [u8; 9] = *b"\x89LZO\0\r\n\x1a\n";
pub(super) const FRAMED_SNAPPY_MAGIC: [u8; 10] = *b"\xff\x06\0\0sNaPpY";
pub(super) const SNAPPY_JAVA_MAGIC: [u8; 8] = *b"\x82SNAPPY\0";

const UNSUPPORTED_FORMATS: [(&[u8], &str); 5] = [
    (b"\x1f\x8b\x08", "a gzip file"),
    (b"BZh", "a bzip2 file"),
    (b"\x28\xb5\x2f\xfd", "a Zstandard file"),
    (b"SEQ\x06", "a SequenceFile"),
    (b"PAR1", "a Parquet file"),
];

/// How compressed blocks are arranged in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    /// The `.lzo` file: a header, LZO1X blocks with checksums, and an end marker.
    Lzop,
    /// Hadoop's `.lzo_deflate` and `.snappy`: lengths and chunks of either algorithm.
    BlockStream,
    /// The Snappy framing format, `.sz`: typed chunks with checksums.
    FramedSnappy,
    /// What snappy-java's `SnappyOutputStream` writes: a header, then lengths and Snappy blocks.
    SnappyJava,
    /// One bitstream of either algorithm, and nothing else.
    Raw,
    /// What python-lzo's `compress` returns: a type byte, a length and one LZO1X bitstream.
    PythonLzo,
}

impl Container {
    /// The container whose magic number `input` starts with.
    pub fn from_magic(input: &[u8]) -> Option<Self> {
        let magic_numbers: [(&[u8], _); _] = [
            (&LZOP_MAGIC, Self::Lzop),
            (&FRAMED_SNAPPY_MAGIC, Self::FramedSnappy),
            (&SNAPPY_JAVA_MAGIC, Self::SnappyJava),
        ];
        find_by_magic(&magic_numbers, input)
    }

    /// The name in messages, with its article.
    pub fn description(self) -> &'static str {
        match self {
            Self::Lzop => "an lzop file",
            Self::BlockStream => "a Hadoop block stream (.lzo_deflate or .snappy)",
            Self::FramedSnappy => "the Snappy framing format (.sz)",
            Self::SnappyJava => "a snappy-java stream",
            Self::Raw => "a raw block",
            Self::PythonLzo => "a python-lzo block",
        }
    }
}

impl fmt::Display for Container {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.description())
    }
}

/// Describes the format, supported or not, whose magic number `input` starts with.
pub(super) fn describe_magic(input: &[u8]) -> Option<&'static str> {
    (Container::from_magic(input).map(Container::description))
        .or_else(|| find_by_magic(&UNSUPPORTED_FORMATS, input))
}

/// Whether `input` and `magic` agree over the length of the shorter one.
pub(super) fn matches_prefix(input: &[u8], magic: &[u8]) -> bool {
    input
        .iter()
        .zip(magic)
        .all(|(actual, expected)| actual == expected)
}

fn find_by_magic<T: Copy>(table: &[(&[u8], T)], input: &[u8]) -> Option<T> {
    let entry = table.iter().find(|(magic, _)| input.starts_with(magic));
    entry.map(|&(_, value)| value)
}
