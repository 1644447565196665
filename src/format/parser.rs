//! What each container implements to be read.

use super::block_header::BlockHeader;
use super::error::FormatErrorKind;
use super::lzop::header::Header;

/// What the input starts with. `P` says where parsing continues.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item<P> {
    /// Call again with this many bytes of input in all, or with all that the input has left.
    Need(usize),
    /// The header of an lzop member.
    Member(Header, P),
    /// Bytes without data: another container's header, an end marker, padding or an empty group.
    /// They may extend beyond the buffered input.
    Padding(P),
    /// A block, whose payload may extend beyond the buffered input.
    Block(BlockHeader),
    /// The input ends here, where it may.
    End,
}

impl<P> Item<P> {
    #[inline]
    pub(super) fn map<Q>(self, convert: impl FnOnce(P) -> Q) -> Item<Q> {
        match self {
            Self::Need(len) => Item::Need(len),
            Self::Member(header, next) => Item::Member(header, convert(next)),
            Self::Padding(next) => Item::Padding(convert(next)),
            Self::Block(block) => Item::Block(block),
            Self::End => Item::End,
        }
    }
}

/// An item, with the number of bytes to skip and the parser's state after them.
pub(super) type ParseResult<S> = Result<Item<(usize, S)>, FormatErrorKind>;

/// The state of a container's parser between two items.
pub(super) trait Parser: Copy {
    /// Parses the item at the start of `input`. `at_end` tells that nothing follows `input`.
    ///
    /// It never asks for a byte beyond the next block, so that a stream does not read ahead.
    fn parse_item(self, input: &[u8], at_end: bool) -> ParseResult<Self>;

    /// The state after `block`, which decodes to `uncompressed_len` bytes.
    fn after_block(self, _block: &BlockHeader, _uncompressed_len: usize) -> Self {
        self
    }

    /// Decodes a whole `frame` and verifies its checksums. Returns the uncompressed length, or
    /// `None` if `output` is too short. Bytes that fail a checksum do not stay in `output`.
    #[inline]
    fn decode_block(
        self,
        block: &BlockHeader,
        frame: &[u8],
        output: &mut [u8],
    ) -> Result<Option<usize>, FormatErrorKind> {
        block.decode_payload(frame, output)
    }

    /// The states in which salvage may find a valid block after an error in this state.
    fn list_resync_states(self) -> [Option<Self>; 2];

    /// The state in at most 56 bits.
    fn serialize(self) -> u64;

    /// The inverse of [`Self::serialize`].
    fn deserialize(bits: u64) -> Option<Self>;
}

/// Asks for the `len` bytes of the header `part`, of which `input` has too few.
#[inline]
pub(super) fn require_header<S>(
    part: &'static str,
    len: usize,
    input: &[u8],
    at_end: bool,
) -> ParseResult<S> {
    match at_end {
        false => Ok(Item::Need(len)),
        true => Err(FormatErrorKind::TruncatedHeader {
            part,
            available_len: input.len(),
        }),
    }
}

/// [`require_header`] for the header of a block.
#[inline]
pub(super) fn require_block_header<S>(len: usize, input: &[u8], at_end: bool) -> ParseResult<S> {
    require_header("a block header", len, input, at_end)
}
