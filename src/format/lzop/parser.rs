//! The sequence of headers, blocks and end markers in an lzop file, and where it may end.

use super::block::{self, END_MARKER, LENGTHS_LEN};
use super::header_parser::{ParsedHeader, parse_header};
use super::layout::Layout;
use crate::format::big_endian::read_field;
use crate::format::block_header::BlockHeader;
use crate::format::container::{Container, LZOP_MAGIC, matches_prefix};
use crate::format::error::FormatErrorKind;
use crate::format::parser::{Item, ParseResult, Parser, require_block_header, require_header};

/// How much zero padding to ask for at a time.
const PADDING_READ_LEN: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LzopParser {
    pub position: Position,
    /// Of the latest member; meaningless at [`Position::Start`].
    pub layout: Layout,
    /// False for `lzop -F`, which ignores the checksums of the uncompressed data.
    pub verifies_output: bool,
}

/// Where the parser is. Inside a member, that decides what a missing end marker means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    Start,
    /// The member is truncated if it ends here.
    MustContinue,
    /// It is truncated or finished: directly after a header, or anywhere in a member with flags 0.
    MayEnd,
    /// After the one-byte block with which our `finish()` marks a complete member.
    Finished,
    AfterEndMarker,
}

impl LzopParser {
    pub const START: Self = Self {
        position: Position::Start,
        layout: Layout::HEADERLESS,
        verifies_output: true,
    };

    /// The state at a block of a member with `layout`, where nothing is known of earlier blocks.
    pub fn inside_member(self, layout: Layout) -> Self {
        self.with_layout(layout, false)
    }

    /// The state at the start of a segment that has no header, where the input may also end.
    pub fn at_segment_start(self) -> Self {
        self.at(Position::MayEnd)
    }

    #[inline]
    fn with_layout(self, layout: Layout, follows_one_byte_block: bool) -> Self {
        let position = match (layout.may_end_anywhere(), follows_one_byte_block) {
            (true, _) => Position::MayEnd,
            (false, true) => Position::Finished,
            (false, false) => Position::MustContinue,
        };
        Self {
            position,
            layout,
            ..self
        }
    }

    fn at(self, position: Position) -> Self {
        Self { position, ..self }
    }

    fn parse_start(self, input: &[u8], at_end: bool) -> ParseResult<Self> {
        if matches_prefix(input, &LZOP_MAGIC) {
            return self.parse_member(input, at_end);
        }
        if input.len() < LENGTHS_LEN && !at_end {
            return Ok(Item::Need(LENGTHS_LEN));
        }
        Err(match self.at_segment_start().parse_block(input, at_end) {
            Ok(Item::Block(_)) => FormatErrorKind::MissingLzopHeader,
            _ => FormatErrorKind::for_wrong_magic(input, Container::Lzop),
        })
    }

    fn parse_member(self, input: &[u8], at_end: bool) -> ParseResult<Self> {
        match parse_header(input)? {
            ParsedHeader::Complete { header, len } => {
                let layout = header.layout();
                let next = Self { layout, ..self }.at(Position::MayEnd);
                Ok(Item::Member(header, (len, next)))
            }
            ParsedHeader::Need(len) => require_header("an lzop header", len, input, at_end),
        }
    }

    #[inline]
    fn parse_block(self, input: &[u8], at_end: bool) -> ParseResult<Self> {
        match (read_field(input, 0), read_field(input, 1)) {
            (Some(0), _) => Ok(Item::Padding((
                END_MARKER.len(),
                self.at(Position::AfterEndMarker),
            ))),
            // Read as a length, the magic number exceeds the limit, so a header is never a block.
            (Some(_), _) if matches_prefix(input, &LZOP_MAGIC) => match self.position {
                Position::MustContinue => Err(FormatErrorKind::MissingEndMarker),
                _ => self.parse_member(input, at_end),
            },
            (Some(uncompressed_len), Some(compressed_len)) => {
                block::parse_block_header(self.layout, uncompressed_len, compressed_len)
                    .map(Item::Block)
            }
            _ => require_block_header(LENGTHS_LEN, input, at_end),
        }
    }

    fn parse_after_end_marker(self, input: &[u8], at_end: bool) -> ParseResult<Self> {
        match input.iter().position(|&byte| byte != 0) {
            Some(0) if matches_prefix(input, &LZOP_MAGIC) => self.parse_member(input, at_end),
            Some(0) => Err(FormatErrorKind::DataAfterEndMarker),
            Some(zero_count) => Ok(Item::Padding((zero_count, self))),
            None if input.is_empty() => Ok(Item::Need(1)),
            None if at_end || input.len() >= PADDING_READ_LEN => {
                Ok(Item::Padding((input.len(), self)))
            }
            None => Ok(Item::Need(PADDING_READ_LEN)),
        }
    }
}

impl Parser for LzopParser {
    #[inline]
    fn parse_item(self, input: &[u8], at_end: bool) -> ParseResult<Self> {
        match (self.position, input.is_empty() && at_end) {
            (Position::Start, true) => Err(FormatErrorKind::Empty { len: 0 }),
            (Position::MustContinue, true) => Err(FormatErrorKind::MissingEndMarker),
            (_, true) => Ok(Item::End),
            (Position::Start, _) => self.parse_start(input, at_end),
            (Position::AfterEndMarker, _) => self.parse_after_end_marker(input, at_end),
            _ => self.parse_block(input, at_end),
        }
    }

    #[inline]
    fn after_block(self, _: &BlockHeader, uncompressed_len: usize) -> Self {
        self.with_layout(self.layout, uncompressed_len == 1)
    }

    #[inline]
    fn decode_block(
        self,
        block: &BlockHeader,
        frame: &[u8],
        output: &mut [u8],
    ) -> Result<Option<usize>, FormatErrorKind> {
        let Some(output) = output.get_mut(..block.max_uncompressed_len) else {
            return Ok(None);
        };
        block::decode_block(self.layout, self.verifies_output, block, frame, output)
            .inspect_err(|_| output.fill(0))?;
        Ok(Some(output.len()))
    }

    /// The corrupt range may include the header of a member with the other checksum type.
    fn list_resync_states(self) -> [Option<Self>; 2] {
        let in_member = |layout| Self { layout, ..self }.at(Position::MayEnd);
        [
            Some(in_member(self.layout.with_either_checksum())),
            (self.position == Position::Start).then(|| in_member(Layout::NO_FLAGS)),
        ]
    }

    #[inline]
    fn serialize(self) -> u64 {
        (self.position as u64) << 17
            | u64::from(self.verifies_output) << 16
            | u64::from(self.layout.0)
    }

    #[inline]
    fn deserialize(bits: u64) -> Option<Self> {
        const POSITIONS: [Position; 5] = [
            Position::Start,
            Position::MustContinue,
            Position::MayEnd,
            Position::Finished,
            Position::AfterEndMarker,
        ];
        Some(Self {
            position: *POSITIONS.get((bits >> 17) as usize)?,
            layout: Layout(bits as u16),
            verifies_output: bits >> 16 & 1 != 0,
        })
    }
}
