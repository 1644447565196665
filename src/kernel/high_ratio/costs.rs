//! What the tokens of each format cost.

use crate::kernel::encode::EncodeFormat;
use crate::kernel::{Lzo1x, Snappy};

/// The maximum [`MatchToken::cost`].
pub(super) const MAX_COST: usize = 4;

/// One way to encode a match.
pub(crate) struct MatchToken {
    /// The encoded length, from 2 to `MAX_COST` bytes.
    pub(super) cost: usize,
    pub(super) max_distance: usize,
    pub(super) max_len: usize,
}

/// The cost model of a format. It ignores the extra length bytes of long matches and literal runs.
pub(crate) trait CostModel: EncodeFormat {
    /// The longest literal run that needs no header, at most 3.
    const MAX_FREE_LITERAL_LEN: usize;

    /// Whether the format has the two-byte matches of [`super::pairs`].
    const HAS_PAIRS: bool;

    /// 3 or 4.
    const MIN_MATCH_LEN: usize;

    /// The first costs 2 bytes. The last has the greatest cost, distance and length.
    const MATCH_TOKENS: &[MatchToken];

    const LONGEST_TOKEN: &MatchToken = Self::MATCH_TOKENS.last().unwrap();
}

impl MatchToken {
    const fn new(cost: usize, max_distance: usize, max_len: usize) -> Self {
        Self {
            cost,
            max_distance,
            max_len,
        }
    }
}

impl CostModel for Lzo1x {
    const MAX_FREE_LITERAL_LEN: usize = 3;
    const HAS_PAIRS: bool = true;
    const MIN_MATCH_LEN: usize = 3;
    /// M2, M3, M4, and either of the last two with a length byte.
    const MATCH_TOKENS: &[MatchToken] = &[
        MatchToken::new(2, 2048, 8),
        MatchToken::new(3, 16384, 33),
        MatchToken::new(3, Self::MAX_DISTANCE, 9),
        MatchToken::new(4, Self::MAX_DISTANCE, i16::MAX as usize),
    ];
}

impl CostModel for Snappy {
    const MAX_FREE_LITERAL_LEN: usize = 0;
    const HAS_PAIRS: bool = false;
    const MIN_MATCH_LEN: usize = 4;
    /// Copies with a 1-byte and a 2-byte offset.
    const MATCH_TOKENS: &[MatchToken] = &[
        MatchToken::new(2, 2047, 11),
        MatchToken::new(3, Self::MAX_DISTANCE, 64),
    ];
}
