//! A position in any container. Reading, salvage, indexing and the block search all parse through it.

use super::block_header::BlockHeader;
use super::block_stream::BlockStreamParser;
use super::container::Container;
use super::error::{FormatError, FormatErrorKind};
use super::framed::FramedParser;
use super::lzop::Layout;
use super::lzop::parser::{LzopParser, Position};
use super::parser::{Item, Parser};
use super::raw::{RawFormat, RawParser};
use super::snappy_java::SnappyJavaParser;
use crate::block::Decoder;

/// A serialized state has the container's tag above the parser's own bits.
const TAG_SHIFT: u32 = 56;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ParserState {
    Lzop(LzopParser),
    BlockStream(BlockStreamParser),
    Framed(FramedParser),
    SnappyJava(SnappyJavaParser),
    Raw(RawParser),
}

/// Evaluates `$body` with the container's `$parser`, its `$tag`, and the variant `$wrap` that holds it.
macro_rules! with_parser {
    ($state:expr, |$parser:ident, $tag:pat_param, $wrap:pat_param| $body:expr) => {
        with_parser!($state, $parser, $tag, $wrap, $body, Lzop = 0, BlockStream = 1, Framed = 2, SnappyJava = 3, Raw = 4)
    };
    ($state:expr, $parser:ident, $tag:pat_param, $wrap:pat_param, $body:expr, $($variant:ident = $value:literal),+) => {
        match $state {$(
            ParserState::$variant($parser) => {
                let ($tag, $wrap) = ($value as u64, ParserState::$variant);
                $body
            }
        )+}
    };
}

/// An offset in a compressed stream, with the parser's state there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cursor {
    offset: u64,
    state: ParserState,
}

impl Cursor {
    /// The start of a stream. Only [`Container::BlockStream`] and [`Container::Raw`] leave the
    /// choice of `decoder` open; the other containers ignore it.
    pub fn start(container: Container, decoder: Decoder) -> Self {
        let state = match container {
            Container::Lzop => ParserState::Lzop(LzopParser::START),
            Container::BlockStream => ParserState::BlockStream(BlockStreamParser::new(decoder)),
            Container::FramedSnappy => ParserState::Framed(FramedParser::Start),
            Container::SnappyJava => ParserState::SnappyJava(SnappyJavaParser::Start),
            Container::Raw => ParserState::Raw(RawParser::new(RawFormat::Bare(decoder))),
            Container::PythonLzo => ParserState::Raw(RawParser::new(RawFormat::Python)),
        };
        Self { offset: 0, state }
    }

    /// The start of an lzop file.
    pub const LZOP_START: Self = Self {
        offset: 0,
        state: ParserState::Lzop(LzopParser::START),
    };

    /// The start of a block, at `offset`, of an lzop member with this layout.
    pub fn inside_member(layout: Layout, offset: u64) -> Self {
        let state = ParserState::Lzop(LzopParser::START.inside_member(layout));
        Self { offset, state }
    }

    /// The same state at another offset.
    #[must_use]
    pub fn with_offset(self, offset: u64) -> Self {
        Self { offset, ..self }
    }

    /// The start of a new segment of this stream, as a SequenceFile stores them. An lzop segment
    /// has no header; if none was seen before, each block has a CRC-32 or an Adler-32.
    #[must_use]
    #[inline]
    pub fn restart_segment(self) -> Self {
        match self.state {
            ParserState::Lzop(parser) => Self {
                offset: 0,
                state: ParserState::Lzop(parser.at_segment_start()),
            },
            _ => Self::start(self.container(), self.decoder()),
        }
    }

    pub(super) fn without_lzop_output_checksums(mut self) -> Self {
        if let ParserState::Lzop(parser) = &mut self.state {
            parser.verifies_output = false;
        }
        self
    }

    /// How many bytes of the stream precede the cursor.
    #[inline]
    pub fn offset(self) -> u64 {
        self.offset
    }

    /// The container that is being parsed.
    #[inline]
    pub fn container(self) -> Container {
        match self.state {
            ParserState::Lzop(_) => Container::Lzop,
            ParserState::BlockStream(_) => Container::BlockStream,
            ParserState::Framed(_) => Container::FramedSnappy,
            ParserState::SnappyJava(_) => Container::SnappyJava,
            ParserState::Raw(parser) if parser.format == RawFormat::Python => Container::PythonLzo,
            ParserState::Raw(_) => Container::Raw,
        }
    }

    /// The decoder of the container's compressed blocks.
    #[inline]
    pub fn decoder(self) -> Decoder {
        match self.state {
            ParserState::BlockStream(BlockStreamParser { decoder, .. })
            | ParserState::Raw(RawParser {
                format: RawFormat::Bare(decoder),
                ..
            }) => decoder,
            ParserState::Framed(_) | ParserState::SnappyJava(_) => Decoder::Snappy,
            ParserState::Lzop(_) | ParserState::Raw(_) => Decoder::Lzo1x,
        }
    }

    /// The layout of the latest lzop member.
    #[inline]
    pub fn layout(self) -> Option<Layout> {
        match self.state {
            ParserState::Lzop(parser) if parser.position != Position::Start => Some(parser.layout),
            _ => None,
        }
    }

    /// Whether the cursor is between two chunks of one group of a block stream.
    pub fn is_inside_group(self) -> bool {
        matches!(self.state, ParserState::BlockStream(parser) if parser.remaining_len > 0)
    }

    /// Whether an lzop member that ends here has neither an end marker nor the one-byte block of
    /// our `finish()`, and is accepted although it may be truncated.
    pub fn is_ambiguous_end(self) -> bool {
        matches!(self.state, ParserState::Lzop(parser) if parser.position == Position::MayEnd)
    }

    /// Parses the item at the start of `input`, the stream from this cursor on. `at_end` tells that
    /// nothing follows `input`.
    ///
    /// It never needs a byte beyond the next block, so a caller that reads only what it is asked
    /// for does not read ahead.
    #[inline]
    pub fn peek_item(self, input: &[u8], at_end: bool) -> Result<Item<Self>, FormatError> {
        let item = with_parser!(self.state, |parser, _, wrap| {
            let item = parser.parse_item(input, at_end);
            item.map(|item| item.map(|(len, next)| self.advance(len, wrap(next))))
        });
        item.map_err(|kind| kind.with_offset(self.offset))
    }

    /// The cursor after `block`, which starts here and decodes to `uncompressed_len` bytes.
    #[must_use]
    #[inline]
    pub fn after_block(self, block: &BlockHeader, uncompressed_len: usize) -> Self {
        let state = with_parser!(self.state, |parser, _, wrap| wrap(
            parser.after_block(block, uncompressed_len)
        ));
        self.advance(block.frame_len(), state)
    }

    /// Decodes and verifies `block`, which starts here and whose whole frame starts `input`. Returns
    /// the uncompressed length, or `None` if `output` is too short.
    #[inline]
    pub(super) fn decode_block(
        self,
        block: &BlockHeader,
        input: &[u8],
        output: &mut [u8],
    ) -> Result<Option<usize>, FormatErrorKind> {
        with_parser!(self.state, |parser, _, _| parser
            .decode_block(block, input, output))
    }

    /// The cursors at this offset from which salvage may find a valid block after an error here.
    pub(super) fn list_resync_cursors(self) -> [Option<Self>; 2] {
        with_parser!(self.state, |parser, _, wrap| {
            (parser.list_resync_states()).map(|state| Some(self.advance(0, wrap(state?))))
        })
    }

    /// The same state, `len` bytes further on.
    pub(super) fn skip(self, len: usize) -> Self {
        self.advance(len, self.state)
    }

    #[inline]
    fn advance(self, len: usize, state: ParserState) -> Self {
        let offset = self.offset.wrapping_add(len as u64);
        Self { offset, state }
    }

    /// The offset and the state as integers, for a caller that cannot hold Rust values.
    #[inline]
    pub fn serialize_state(self) -> [u64; 2] {
        let state = with_parser!(self.state, |parser, tag, _| tag << TAG_SHIFT
            | parser.serialize());
        [self.offset, state]
    }

    /// The inverse of [`Self::serialize_state`]; `None` for integers that it cannot return.
    #[inline]
    pub fn deserialize_state([offset, state]: [u64; 2]) -> Option<Self> {
        let bits = state & ((1 << TAG_SHIFT) - 1);
        let state = match state >> TAG_SHIFT {
            0 => ParserState::Lzop(Parser::deserialize(bits)?),
            1 => ParserState::BlockStream(Parser::deserialize(bits)?),
            2 => ParserState::Framed(Parser::deserialize(bits)?),
            3 => ParserState::SnappyJava(Parser::deserialize(bits)?),
            4 => ParserState::Raw(Parser::deserialize(bits)?),
            _ => return None,
        };
        Some(Self { offset, state })
    }
}
