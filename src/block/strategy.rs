//! The choice of algorithm, by hadoop-lzo's strategy numbers.

use std::str::FromStr;

use super::liblzo2::{Family, SystemDecoder, SystemEncoder};
use super::output::copy_to_output;
use super::statistics::{self, Algorithm, Operation};
use super::strategy_error::StrategyError;
use super::{lzo1x, snappy};
use crate::kernel::BlockError;

/// An algorithm that compresses one block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoder {
    /// LZO1X-1.
    Lzo1x,
    /// LZO1X-999, at a level from 1 to 9. It needs the Cargo feature `lzo1x-999`.
    Lzo1x999(u8),
    /// Another LZO family, through the system's liblzo2.
    System(SystemEncoder),
    /// Raw Snappy.
    Snappy,
    /// Raw Snappy, at a level from 1 to 9; see [`snappy::compress_with_level`].
    SnappyLevel(u8),
}

impl Encoder {
    /// What hadoop-lzo passes when no level is configured.
    pub const UNSET_LEVEL: i32 = -999;

    /// The encoder for an ordinal of `LzoCompressor.CompressionStrategy` and a level.
    pub fn from_strategy(strategy: i32, level: i32) -> Result<Self, StrategyError> {
        let level = (level != Self::UNSET_LEVEL).then_some(level);
        let load_system = |family, level| SystemEncoder::load(family, level).map(Self::System);
        // LZO1B and LZO1C list the same fourteen variants, of which the first three take a level.
        let load_leveled = |family: Family, variant: i32| {
            let variant_level = match variant {
                0 | 2 => get_level_or(1, level, family.name())?.into(),
                1 => get_level_or(9, level, family.name())?.into(),
                12 => 99,
                13 => 999,
                _ => variant - 2,
            };
            load_system(family, variant_level)
        };
        match strategy {
            0 | 1 => Err(StrategyError::Unchecked("LZO1")),
            2 | 3 => Err(StrategyError::Unchecked("LZO1A")),
            4..=17 => load_leveled(Family::Lzo1b, strategy - 4),
            18..=31 => load_leveled(Family::Lzo1c, strategy - 18),
            32 => load_system(Family::Lzo1f, 1),
            33 => load_system(Family::Lzo1f, 999),
            34..=37 => Ok(Self::Lzo1x),
            38 if cfg!(feature = "lzo1x-999") => {
                get_level_or(8, level, "LZO1X_999").map(Self::Lzo1x999)
            }
            38 => Err(StrategyError::NoLzo1x999),
            39 => load_system(Family::Lzo1y, 1),
            40 if level.is_some() => Err(StrategyError::LevelForLzo1y),
            40 => load_system(Family::Lzo1y, 999),
            41 => load_system(Family::Lzo1z, 999),
            42 => load_system(Family::Lzo2a, 999),
            _ => Err(StrategyError::Unknown(strategy)),
        }
    }

    /// The Snappy encoder for a configured level, which may be [`Self::UNSET_LEVEL`].
    pub fn from_snappy_level(level: i32) -> Result<Self, StrategyError> {
        let level = get_level_or(1, (level != Self::UNSET_LEVEL).then_some(level), "Snappy")?;
        Ok(if snappy::is_fast_level(level) {
            Self::Snappy
        } else {
            Self::SnappyLevel(level)
        })
    }

    /// Returns the maximum compressed length of `uncompressed_len` bytes.
    pub fn max_packed_len(self, uncompressed_len: usize) -> usize {
        match self {
            Self::Lzo1x | Self::Lzo1x999(_) => lzo1x::max_packed_len(uncompressed_len),
            Self::System(encoder) => encoder.max_packed_len(uncompressed_len),
            Self::Snappy | Self::SnappyLevel(_) => snappy::max_packed_len(uncompressed_len),
        }
    }

    /// Compresses `uncompressed` and returns the compressed length.
    pub fn compress(self, uncompressed: &[u8], compressed: &mut [u8]) -> Result<usize, BlockError> {
        let compressed_len = match self {
            Self::Lzo1x => lzo1x::compress(uncompressed, compressed),
            Self::Lzo1x999(level) => {
                lzo1x::compress_with_level(uncompressed, compressed, level.clamp(1, 9))
            }
            Self::System(encoder) => copy_to_output(&encoder.compress(uncompressed)?, compressed),
            Self::Snappy => snappy::compress(uncompressed, compressed),
            Self::SnappyLevel(level) => {
                snappy::compress_with_level(uncompressed, compressed, level)
            }
        }?;
        let algorithm = match self {
            Self::Lzo1x | Self::Lzo1x999(_) | Self::System(_) => Algorithm::Lzo,
            Self::Snappy | Self::SnappyLevel(_) => Algorithm::Snappy,
        };
        statistics::record_block(
            algorithm,
            Operation::Compression,
            uncompressed.len(),
            compressed_len,
        );
        Ok(compressed_len)
    }

    /// Whether a typical block takes well under a millisecond.
    pub fn is_fast(self) -> bool {
        match self {
            Self::Lzo1x | Self::Snappy => true,
            Self::SnappyLevel(level) => snappy::is_fast_level(level),
            Self::Lzo1x999(_) | Self::System(_) => false,
        }
    }
}

fn get_level_or(
    default: u8,
    level: Option<i32>,
    strategy: &'static str,
) -> Result<u8, StrategyError> {
    match level {
        None => Ok(default),
        Some(level @ 1..=9) => Ok(level as u8),
        Some(level) => Err(StrategyError::Level { strategy, level }),
    }
}

/// An algorithm that decompresses one block. Each checks its bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decoder {
    /// LZO1X, from any of its encoders.
    Lzo1x,
    /// Another LZO family, through the system's liblzo2.
    System(SystemDecoder),
    /// Raw Snappy.
    Snappy,
}

impl Decoder {
    /// The decoder for an ordinal of `LzoDecompressor.CompressionStrategy`. The default, `SAFE` and
    /// `ASM` variants of a family are all the same decoder.
    pub fn from_strategy(strategy: i32) -> Result<Self, StrategyError> {
        let load_system = |family| SystemDecoder::load(family).map(Self::System);
        match strategy {
            0 => Err(StrategyError::Unchecked("LZO1")),
            1 => Err(StrategyError::Unchecked("LZO1A")),
            2..=3 => load_system(Family::Lzo1b),
            4..=7 => load_system(Family::Lzo1c),
            8..=11 => load_system(Family::Lzo1f),
            12..=17 => Ok(Self::Lzo1x),
            18..=23 => load_system(Family::Lzo1y),
            24..=25 => load_system(Family::Lzo1z),
            26..=27 => load_system(Family::Lzo2a),
            _ => Err(StrategyError::Unknown(strategy)),
        }
    }

    /// A number that identifies the decoder: the first strategy of its family, or 255 for Snappy.
    #[inline]
    pub fn id(self) -> u8 {
        match self {
            Self::Lzo1x => 12,
            Self::Snappy => u8::MAX,
            Self::System(decoder) => match decoder.1 {
                Family::Lzo1b => 2,
                Family::Lzo1c => 4,
                Family::Lzo1f => 8,
                Family::Lzo1y => 18,
                Family::Lzo1z => 24,
                Family::Lzo2a => 26,
            },
        }
    }

    /// The inverse of [`Self::id`].
    #[inline]
    pub fn from_id(id: u8) -> Option<Self> {
        match id {
            12 => Some(Self::Lzo1x),
            u8::MAX => Some(Self::Snappy),
            _ => Self::from_strategy(id.into()).ok(),
        }
    }

    /// Decodes one whole bitstream and returns the uncompressed length.
    pub fn decompress(
        self,
        compressed: &[u8],
        uncompressed: &mut [u8],
    ) -> Result<usize, BlockError> {
        let (algorithm, uncompressed_len) = match self {
            Self::Lzo1x => (Algorithm::Lzo, lzo1x::decompress(compressed, uncompressed)?),
            Self::System(decoder) => (
                Algorithm::Lzo,
                decoder.decompress(compressed, uncompressed)?,
            ),
            Self::Snappy => (
                Algorithm::Snappy,
                snappy::decompress(compressed, uncompressed)?,
            ),
        };
        statistics::record_block(
            algorithm,
            Operation::Decompression,
            uncompressed_len,
            compressed.len(),
        );
        Ok(uncompressed_len)
    }

    /// Whether a typical block takes well under a millisecond.
    pub fn is_fast(self) -> bool {
        matches!(self, Self::Lzo1x | Self::Snappy)
    }
}

/// Parses the values of `io.compression.codec.lzo.decompressor`, in either case.
impl FromStr for Decoder {
    type Err = StrategyError;

    fn from_str(name: &str) -> Result<Self, StrategyError> {
        let uppercase_name = name.to_ascii_uppercase();
        let family = ["_SAFE", "_FAST", "_ASM"]
            .iter()
            .fold(uppercase_name.as_str(), |name, variant| {
                name.strip_suffix(variant).unwrap_or(name)
            });
        Self::from_strategy(match family {
            "LZO1" => 0,
            "LZO1A" => 1,
            "LZO1B" => 2,
            "LZO1C" => 4,
            "LZO1F" => 8,
            "LZO1X" => 12,
            "LZO1Y" => 18,
            "LZO1Z" => 24,
            "LZO2A" => 26,
            _ => return Err(StrategyError::UnknownName(name.into())),
        })
    }
}
