//! Why a strategy cannot be used.

use crate::kernel::BlockError;

/// A strategy or level that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StrategyError {
    /// No strategy has this number.
    #[error("there is no LZO strategy number {0}")]
    Unknown(i32),
    /// No decoder has this name.
    #[error("{0:?} is none of LZO1X, LZO1B, LZO1C, LZO1F, LZO1Y, LZO1Z and LZO2A")]
    UnknownName(String),
    /// The family has no decoder that checks bounds.
    #[error(
        "{0} is not supported: it has no decoder that checks bounds, so corrupt data would crash \
         the process; rewrite such data as LZO1X with hadoop-lzo"
    )]
    Unchecked(&'static str),
    /// The strategy has no such level.
    #[error("{strategy} takes a compression level from 1 to 9, not {level}")]
    Level {
        /// The strategy's name.
        strategy: &'static str,
        /// The level that was requested.
        level: i32,
    },
    /// hadoop-lzo changes the format for this setting, so a reader could expect either format.
    #[error(
        "LZO1Y_999 takes no compression level (hadoop-lzo writes LZO1X when it has one); \
         unset the level or choose LZO1X_999"
    )]
    LevelForLzo1y,
    /// This build lacks the Cargo feature `lzo1x-999`.
    #[error("{}", BlockError::NoLzo1x999)]
    NoLzo1x999,
    /// The system's liblzo2 is missing or unusable.
    #[error(
        "{family} needs the system's liblzo2; install liblzo2-2 (Debian, Ubuntu) or lzo \
         (Red Hat, Fedora) on every node: {cause}"
    )]
    NoSystemLibrary {
        /// The family's name.
        family: &'static str,
        /// The dynamic loader's error message.
        cause: String,
    },
}
