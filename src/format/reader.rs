//! Decodes and verifies one block after another, in any container.

use super::block_header::BlockHeader;
use super::container::Container;
use super::cursor::Cursor;
use super::detect::{Detection, MAX_LEADING_ZEROS, detect_container};
use super::error::{FormatError, FormatErrorKind};
use super::parser::Item;
use super::salvage::{Resync, ResyncState};
use crate::block::Decoder;

/// Turns buffered compressed input into verified uncompressed bytes.
///
/// Each call takes the input from [`Self::cursor`] on and may advance the cursor, whatever it
/// returns; the caller discards that many bytes from its buffer.
#[derive(Clone, Copy, Debug)]
pub struct Reader {
    cursor: Cursor,
    mode: Mode,
    missing_end_marker: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    Reading,
    /// The cursor stays at offset 0 until the first header or block is known to be valid.
    Detecting,
    Resynchronizing(ResyncState),
}

/// The result of one call of [`Reader::read`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// Call again with more input or a larger output buffer.
    Need {
        /// The input should have this many bytes, or all that the file has left.
        input: usize,
        /// The output buffer should have this many, once the input is there.
        room: usize,
    },
    /// A block was decoded and verified.
    Decoded {
        /// Its uncompressed length, which may be 0.
        plain_len: usize,
        /// Where it starts.
        start: Cursor,
    },
    /// An lzop header was consumed.
    Member,
    /// The input ended where it may.
    End,
}

impl Reader {
    /// A reader at the start of a stream; see [`Cursor::start`].
    pub fn new(container: Container, decoder: Decoder) -> Self {
        Self::resume(Cursor::start(container, decoder))
    }

    /// A reader that continues from `cursor`.
    #[inline]
    pub fn resume(cursor: Cursor) -> Self {
        Self {
            cursor,
            mode: Mode::Reading,
            missing_end_marker: None,
        }
    }

    /// Makes a reader at the start of a stream read any other container too, if the first header
    /// or block is invalid in its own. That costs nothing for a stream in its own container.
    #[must_use]
    pub fn with_detection(self) -> Self {
        Self {
            mode: Mode::Detecting,
            ..self
        }
    }

    /// Ignores the checksums of lzop blocks' uncompressed data, as `lzop -F` does.
    #[must_use]
    pub fn without_lzop_output_checksums(self) -> Self {
        Self {
            cursor: self.cursor.without_lzop_output_checksums(),
            ..self
        }
    }

    /// Where the next input must start.
    #[inline]
    pub fn cursor(&self) -> Cursor {
        self.cursor
    }

    /// The offset of the first [ambiguous end](Cursor::is_ambiguous_end) of an lzop member so far.
    pub fn missing_end_marker(&self) -> Option<u64> {
        self.missing_end_marker
    }

    /// Whether the reader is neither detecting the container nor searching for a valid block.
    #[inline]
    pub fn is_synchronized(&self) -> bool {
        self.mode == Mode::Reading
    }

    /// Reads up to the end of the next header or block. `at_end` tells that nothing follows `input`.
    /// Unless a block is reported, the contents of `output` are unspecified.
    ///
    /// After an error the cursor stays at the invalid item, and another call returns the same error.
    #[inline]
    pub fn read(
        &mut self,
        input: &[u8],
        at_end: bool,
        output: &mut [u8],
    ) -> Result<Progress, FormatError> {
        match self.mode {
            Mode::Reading => self.read_item(input, at_end, output),
            Mode::Detecting => self.read_first_item(input, at_end, output),
            Mode::Resynchronizing(state) => self.resynchronize(state, input, at_end, output),
        }
    }

    /// Advances past the next item without decoding it, perhaps to beyond `input`. For a block
    /// without [`BlockHeader::uncompressed_len`], the cursor after it is only a guess.
    ///
    /// It does not detect the container: call [`Self::read`] until [`Self::is_synchronized`].
    pub fn skip_item(&mut self, input: &[u8], at_end: bool) -> Result<Item<Cursor>, FormatError> {
        let block = match self.peek_item(input, at_end)? {
            Item::Block(block) => block,
            item => {
                if let Item::Member(_, next) | Item::Padding(next) = item {
                    self.cursor = next;
                }
                return Ok(item);
            }
        };
        if input.len() < block.prefix_len() {
            self.check_not_truncated(block.frame_len(), input, at_end)?;
            return Ok(Item::Need(block.prefix_len()));
        }
        let block = block.resolve_len(input).map_err(|kind| self.locate(kind))?;
        self.cursor = self.cursor.after_block(&block, block.estimate_capacity());
        Ok(Item::Block(block))
    }

    /// After an error, makes [`Self::read`] skip input until it finds a block that it can verify.
    pub fn skip_corrupt_range(&mut self) {
        self.mode = Mode::Resynchronizing(ResyncState::AtError);
    }

    fn read_item(
        &mut self,
        mut input: &[u8],
        at_end: bool,
        output: &mut [u8],
    ) -> Result<Progress, FormatError> {
        loop {
            match self.peek_item(input, at_end)? {
                Item::Block(block) => return self.read_block(block, input, at_end, output),
                Item::Need(input) => return Ok(Progress::Need { input, room: 0 }),
                Item::Member(_, next) => {
                    self.cursor = next;
                    return Ok(Progress::Member);
                }
                Item::Padding(next) => {
                    let len = self.measure_distance_to(next);
                    let Some(rest) = input.get(len..) else {
                        self.check_not_truncated(len, input, at_end)?;
                        return Ok(Progress::Need {
                            input: len,
                            room: 0,
                        });
                    };
                    (self.cursor, input) = (next, rest);
                }
                Item::End => return Ok(Progress::End),
            }
        }
    }

    #[inline]
    fn read_block(
        &mut self,
        block: BlockHeader,
        input: &[u8],
        at_end: bool,
        output: &mut [u8],
    ) -> Result<Progress, FormatError> {
        let need = |room| Progress::Need {
            input: block.frame_len(),
            room,
        };
        if input.len() < block.frame_len() {
            self.check_not_truncated(block.frame_len(), input, at_end)?;
            return Ok(need(block.estimate_capacity()));
        }
        let start = self.cursor;
        let locate = |kind: FormatErrorKind| kind.with_offset(start.offset());
        let block = block.resolve_len(input).map_err(locate)?;
        match start.decode_block(&block, input, output).map_err(locate)? {
            Some(plain_len) => {
                self.cursor = start.after_block(&block, plain_len);
                Ok(Progress::Decoded { plain_len, start })
            }
            None => (block.find_required_capacity(input, output.len()).map(need)).map_err(locate),
        }
    }

    /// Tries the expected container on a copy of the reader, so that no input is discarded before
    /// detection may need it.
    fn read_first_item(
        &mut self,
        input: &[u8],
        at_end: bool,
        output: &mut [u8],
    ) -> Result<Progress, FormatError> {
        let mut attempt = Self::resume(self.cursor);
        let result = attempt.read_item(input, at_end, output);
        let padding_len = self.measure_distance_to(attempt.cursor);
        let result = match result {
            Ok(Progress::Need { input: len, room }) if padding_len <= MAX_LEADING_ZEROS => {
                // The padding is parsed again in each call, so it is requested in doubling steps.
                let input = match padding_len + len {
                    len if len <= input.len() => len,
                    len => len.max(2 * padding_len),
                };
                return Ok(Progress::Need { input, room });
            }
            Err(error) if !matches!(error.kind, FormatErrorKind::OutOfMemory(_)) => {
                match detect_container(self.cursor.with_offset(0), error, input, at_end) {
                    Ok(Detection::Need(input)) => {
                        let room = output.len();
                        return Ok(Progress::Need { input, room });
                    }
                    Ok(Detection::Found(cursor)) => {
                        *self = Self::resume(cursor.with_offset(self.cursor.offset()));
                        return self.read_item(input, at_end, output);
                    }
                    Err(error) => Err(error),
                }
            }
            result => result,
        };
        match result {
            // Another call must repeat the error that detection gave.
            Err(_) if padding_len == 0 => {}
            _ => *self = attempt,
        }
        result
    }

    fn resynchronize(
        &mut self,
        mut state: ResyncState,
        input: &[u8],
        at_end: bool,
        output: &mut [u8],
    ) -> Result<Progress, FormatError> {
        let (cursor, result) = state.find_next_block(self.cursor, input, at_end);
        let skipped_len = self.measure_distance_to(cursor);
        (self.cursor, self.mode) = (cursor, Mode::Resynchronizing(state));
        match result {
            Resync::Found => {
                self.mode = Mode::Reading;
                self.read_item(&input[skipped_len..], at_end, output)
            }
            Resync::Need(input) => Ok(Progress::Need { input, room: 0 }),
            Resync::NotFound => Ok(Progress::End),
        }
    }

    #[inline]
    fn peek_item(&mut self, input: &[u8], at_end: bool) -> Result<Item<Cursor>, FormatError> {
        let item = self.cursor.peek_item(input, at_end)?;
        if matches!(item, Item::Member(..) | Item::End) && self.cursor.is_ambiguous_end() {
            self.missing_end_marker.get_or_insert(self.cursor.offset());
        }
        Ok(item)
    }

    /// For `input` that is shorter than the item of `frame_len` bytes at the cursor.
    #[inline]
    fn check_not_truncated(
        &self,
        frame_len: usize,
        input: &[u8],
        at_end: bool,
    ) -> Result<(), FormatError> {
        match at_end {
            false => Ok(()),
            true => Err(self.locate(FormatErrorKind::TruncatedBlock {
                available_len: input.len(),
                frame_len,
            })),
        }
    }

    fn locate(&self, kind: FormatErrorKind) -> FormatError {
        kind.with_offset(self.cursor.offset())
    }

    #[inline]
    fn measure_distance_to(&self, cursor: Cursor) -> usize {
        cursor.offset().wrapping_sub(self.cursor.offset()) as usize
    }

    /// The cursor's two integers, and one for the mode that is 0 while the reader is synchronized.
    /// [`Self::missing_end_marker`] is not included.
    #[inline]
    pub fn serialize_state(&self) -> [u64; 3] {
        let [offset, state] = self.cursor.serialize_state();
        let mode = match self.mode {
            Mode::Reading => 0,
            Mode::Detecting => 1,
            Mode::Resynchronizing(state) => 2 + state.serialize(),
        };
        [offset, state, mode]
    }

    /// The inverse of [`Self::serialize_state`]; `None` for integers that it cannot return.
    #[inline]
    pub fn deserialize_state([offset, state, mode]: [u64; 3]) -> Option<Self> {
        let mode = match mode {
            0 => Mode::Reading,
            1 => Mode::Detecting,
            _ => Mode::Resynchronizing(ResyncState::deserialize(mode - 2)),
        };
        let reader = Self::resume(Cursor::deserialize_state([offset, state])?);
        Some(Self { mode, ..reader })
    }
}
