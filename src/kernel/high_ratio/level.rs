//! The search effort of each compression level.

use crate::kernel::BlockError;

/// The maximum number of chains in a level.
pub(super) const MAX_CHAIN_COUNT: usize = 4;

/// A `min_split_len` that no literal run reaches.
const NEVER_SPLIT: usize = usize::MAX;

/// The kinds of chunk that have search depths of their own.
#[derive(Clone, Copy)]
pub(super) enum ChunkKind {
    Typical,
    /// The previous chunk took few steps, so deeper searches add little to the time of linking.
    Repetitive,
    /// There are few distinct bytes, so short hashes select almost nothing.
    LowEntropy,
}

/// The parameters of one hash chain.
#[derive(Clone, Copy)]
pub(super) struct ChainParameters {
    /// The bytes that the hash covers, from 3 to 32.
    pub(super) hashed_len: usize,
    /// The base-2 logarithm of the number of buckets for a long input, at most 16.
    pub(super) hash_bits: u32,
    /// The candidates for each position, by `ChunkKind`. With 0, such chunks are not linked.
    pub(super) depths: [usize; 3],
}

impl ChainParameters {
    pub(super) fn get_max_depth(&self) -> usize {
        self.depths.into_iter().fold(0, usize::max)
    }
}

/// The parameters of a compression level.
#[derive(Clone, Copy)]
pub(crate) struct Level {
    /// For each kind of chunk, the first has a positive depth and those with a depth of 0 are last.
    pub(super) chains: &'static [ChainParameters],
    /// The shortest literal run that [`super::pairs`] tries to split, at least 4.
    pub(super) min_split_len: usize,
}

/// Builds a level from `(hashed_len, hash_bits, depths)` for each chain.
macro_rules! level {
    ($min_split_len:expr; $(($len:expr, $bits:expr, $depths:expr)),+) => {
        Level {
            chains: &[$(ChainParameters {
                hashed_len: $len,
                hash_bits: $bits,
                depths: $depths,
            }),+],
            min_split_len: $min_split_len,
        }
    };
}

impl Level {
    /// Returns the parameters for LZO1X-999 at `level`.
    pub(crate) fn for_lzo1x(level: u8) -> Result<Self, BlockError> {
        Ok(match level {
            1..=5 => level!(NEVER_SPLIT; (4, 16, [2, 2, 2]), (12, 14, [0, 0, 1])),
            6..=7 => {
                level!(NEVER_SPLIT; (3, 14, [1, 1, 1]), (5, 15, [2, 4, 1]), (16, 14, [0, 0, 2]))
            }
            8 => level!(19; (3, 15, [1, 1, 1]), (5, 15, [3, 6, 1]), (16, 14, [0, 0, 4])),
            9 => level!(4;
                (3, 15, [3, 3, 2]), (5, 16, [6, 6, 3]), (12, 15, [3, 3, 4]), (32, 15, [0, 0, 12])),
            _ => return Err(BlockError::InvalidLevel { level }),
        })
    }

    /// Returns the parameters for Snappy at `level`, or `None` for a level of the fast encoder.
    pub(crate) fn for_snappy(level: u8) -> Result<Option<Self>, BlockError> {
        Ok(Some(match level {
            1..=6 => return Ok(None),
            7 => level!(NEVER_SPLIT; (4, 16, [2, 2, 2])),
            // The 3-byte chain finds the nearest matches, which lists of consecutive numbers need.
            8 => level!(NEVER_SPLIT; (3, 13, [1, 1, 1]), (5, 15, [3, 3, 2]), (12, 14, [0, 0, 2])),
            9 => level!(NEVER_SPLIT;
                (3, 14, [1, 1, 1]), (4, 15, [2, 2, 2]), (6, 15, [4, 4, 4]), (12, 15, [3, 3, 8])),
            _ => return Err(BlockError::InvalidLevel { level }),
        }))
    }

    /// Returns the maximum number of candidates for a position.
    pub(super) fn get_max_row_count(self) -> usize {
        self.chains.iter().map(ChainParameters::get_max_depth).sum()
    }
}
