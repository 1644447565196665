//! The `long[]` of Java's `ReaderState`, which is the only other code that knows its layout.

use hadoop_lzo::format::lzop::Layout;
use hadoop_lzo::format::{Cursor, FormatError, FormatErrorKind, Item, Progress, Reader};
use hadoop_lzo::jvm::JvmError;
use hadoop_lzo::jvm::sys::{jint, jlong};

use super::convert::{convert_format_error, make_argument_error, to_java_len};

pub type Fields = [jlong; 8];

// The bits of a call's `options`.
const OPTION_AT_END: jint = 1;
const OPTION_RESTART: jint = 2;
const OPTION_SKIP_CORRUPT_RANGE: jint = 4;
const OPTION_DETECT: jint = 8;

// What a call returns in place of an uncompressed length, which is 0 for a header.
const RESULT_END: jint = -1;
const RESULT_NEED: jint = -2;
const RESULT_EMPTY_FILE: jint = -3;

// The flags field has these above the lzop header's checksum flags.
const FLAG_MAY_END: u64 = 1 << 32;
const FLAG_HEADERLESS: u64 = 1 << 33;

/// A reader during one call, and what it reports.
pub struct ReaderState {
    reader: Reader,
    at_end: bool,
    required_input_len: usize,
    required_capacity: usize,
    block_start: [u64; 2],
    flags: u64,
}

impl ReaderState {
    #[inline]
    pub fn deserialize(fields: &Fields, options: jint) -> Result<Self, JvmError> {
        let [
            offset,
            state,
            mode,
            input_len,
            capacity,
            block_offset,
            block_state,
            _,
        ] = fields.map(|field| field as u64);
        let mut reader = Reader::deserialize_state([offset, state, mode])
            .ok_or_else(|| make_argument_error("reader state", fields))?;
        if options & OPTION_RESTART != 0 {
            reader = Reader::resume(reader.cursor().restart_segment().with_offset(offset));
        } else if options & OPTION_DETECT != 0 {
            reader = reader.with_detection();
        }
        if options & OPTION_SKIP_CORRUPT_RANGE != 0 {
            reader.skip_corrupt_range();
        }
        Ok(Self {
            reader,
            at_end: options & OPTION_AT_END != 0,
            required_input_len: input_len as usize,
            required_capacity: capacity as usize,
            block_start: [block_offset, block_state],
            flags: 0,
        })
    }

    #[inline]
    pub fn serialize(&self) -> Fields {
        let [offset, state, mode] = self.reader.serialize_state();
        let [block_offset, block_state] = self.block_start;
        let (input_len, capacity) = (
            self.required_input_len as u64,
            self.required_capacity as u64,
        );
        [
            offset,
            state,
            mode,
            input_len,
            capacity,
            block_offset,
            block_state,
            self.flags,
        ]
        .map(|field| field as jlong)
    }

    /// The capacity that the previous call asked for.
    pub fn required_capacity(&self) -> usize {
        self.required_capacity
    }

    /// Whether the next call takes time in proportion to one block of a fast decoder.
    pub fn is_fast(&self) -> bool {
        self.reader.is_synchronized() && self.reader.cursor().decoder().is_fast()
    }

    /// Returns the call's result, and the number of bytes written to `output`.
    #[inline]
    pub fn read(&mut self, input: &[u8], output: &mut [u8]) -> (Result<jint, JvmError>, usize) {
        let progress = self.reader.read(input, self.at_end, output);
        let cursor = self.reader.cursor();
        self.flags = cursor.layout().map_or(0, Layout::checksum_flags).into();
        match progress {
            Ok(Progress::Need { input, room }) => {
                (self.required_input_len, self.required_capacity) = (input, room);
                (Ok(RESULT_NEED), 0)
            }
            Ok(Progress::Decoded { plain_len, start }) => {
                self.block_start = start.serialize_state();
                self.describe_next_item(cursor);
                (to_java_len(plain_len), plain_len)
            }
            Ok(Progress::Member) => {
                self.describe_next_item(cursor);
                (Ok(0), 0)
            }
            Ok(Progress::End) => (Ok(RESULT_END), 0),
            Err(error) => (self.report_error(error), 0),
        }
    }

    /// Reports what a call without input would, with and without more to come, which saves that call.
    #[inline]
    fn describe_next_item(&mut self, cursor: Cursor) {
        self.required_capacity = 0;
        self.required_input_len = match cursor.peek_item(&[], false) {
            Ok(Item::Need(len)) => len,
            _ => 0,
        };
        if matches!(cursor.peek_item(&[], true), Ok(Item::End)) {
            self.flags |= FLAG_MAY_END;
        }
    }

    #[cold]
    fn report_error(&mut self, error: FormatError) -> Result<jint, JvmError> {
        match error.kind {
            FormatErrorKind::Empty { .. } if !self.reader.is_synchronized() => {
                return Ok(RESULT_EMPTY_FILE);
            }
            FormatErrorKind::MissingLzopHeader | FormatErrorKind::InvalidOtherFormat { .. } => {
                self.flags |= FLAG_HEADERLESS;
            }
            _ => {}
        }
        Err(convert_format_error(error))
    }
}
