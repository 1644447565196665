//! Parses and validates the header of a member.

use super::header::{Header, LONG_FORM_VERSION, METHOD_LZO1X_1, METHOD_LZO1X_999};
use crate::format::checksum::Checksum;
use crate::format::container::LZOP_MAGIC;
use crate::format::error::{FormatErrorKind, verify_checksum};

const MIN_VERSION: u32 = 0x0900;
const MAX_VERSION_NEEDED: u32 = 0x1040;
const MIN_HEADER_LEN: usize = 31;
/// No known writer uses the extra field at all.
const MAX_EXTRA_LEN: u32 = 1 << 20;
const MAX_FILTER: u32 = 16;

const FLAG_EXTRA_FIELD: u32 = 0x40;
const FLAG_FILTER: u32 = 0x800;
const FLAG_HEADER_CRC32: u32 = 0x1000;
const FLAGS_RESERVED: u32 = 0x000f_c000;

pub enum ParsedHeader {
    Complete {
        header: Header,
        len: usize,
    },
    /// The input must have at least this many bytes.
    Need(usize),
}

/// Parses the header at the start of `input`, never asking for a byte beyond its end. The caller
/// has compared the magic number.
pub fn parse_header(input: &[u8]) -> Result<ParsedHeader, FormatErrorKind> {
    let mut fields = FieldReader {
        input,
        position: LZOP_MAGIC.len(),
    };
    match fields.read_header() {
        Ok(header) => Ok(ParsedHeader::Complete {
            header,
            len: fields.position,
        }),
        Err(FieldError::Incomplete) => Ok(ParsedHeader::Need(fields.position.max(MIN_HEADER_LEN))),
        Err(FieldError::Invalid(kind)) => Err(kind),
    }
}

enum FieldError {
    Incomplete,
    Invalid(FormatErrorKind),
}

/// Reads fields in order. When the input is too short, `position` is the required length.
struct FieldReader<'a> {
    input: &'a [u8],
    position: usize,
}

impl<'a> FieldReader<'a> {
    fn read_header(&mut self) -> Result<Header, FieldError> {
        let version = self.read_integer(2)?;
        let long_form_len = |len| {
            if version >= LONG_FORM_VERSION.into() {
                len
            } else {
                0
            }
        };
        let library_version = self.read_integer(2)?;
        let version_needed = self.read_integer(long_form_len(2))?;
        let method = self.read_integer(1)?;
        let level = self.read_integer(long_form_len(1))?;
        let flags = self.read_integer(4)?;
        let filter = self.read_integer(if flags & FLAG_FILTER != 0 { 4 } else { 0 })?;
        let mode = self.read_integer(4)?;
        let mtime = u64::from(self.read_integer(4)?)
            | u64::from(self.read_integer(long_form_len(4))?) << 32;
        let name_len = self.read_integer(1)?;
        let name = self.read_bytes(name_len as usize)?;
        // The checksum comes first, so that a corrupt field is not reported as unsupported.
        self.verify_checksum("the lzop header", LZOP_MAGIC.len(), flags)?;

        check_field("version", version, version >= MIN_VERSION)?;
        check_field(
            "version needed",
            version_needed,
            version_needed <= MAX_VERSION_NEEDED,
        )?;
        check_field(
            "method",
            method,
            (METHOD_LZO1X_1..=METHOD_LZO1X_999).contains(&(method as u8)),
        )?;
        check_field("set of flags", flags, flags & FLAGS_RESERVED == 0)?;
        check_field("filter", filter, filter <= MAX_FILTER)?;
        if flags & FLAG_EXTRA_FIELD != 0 {
            self.skip_extra_field(flags)?;
        }
        Ok(Header {
            method: method as u8,
            level: level as u8,
            mode,
            mtime,
            name: name.to_vec(),
            flags,
            filter: filter as u8,
            versions: [version, library_version, version_needed].map(|field| field as u16),
        })
    }

    fn skip_extra_field(&mut self, flags: u32) -> Result<(), FieldError> {
        let start = self.position;
        let len = self.read_integer(4)?;
        check_field("extra field length", len, len <= MAX_EXTRA_LEN)?;
        self.read_bytes(len as usize)?;
        self.verify_checksum("the lzop header's extra field", start, flags)
    }

    /// Reads the checksum of the bytes from `start` to the current position.
    fn verify_checksum(
        &mut self,
        part: &'static str,
        start: usize,
        flags: u32,
    ) -> Result<(), FieldError> {
        let checksum = match flags & FLAG_HEADER_CRC32 {
            0 => Checksum::Adler32,
            _ => Checksum::Crc32,
        };
        let bytes = &self.input[start..self.position];
        verify_checksum(checksum, part, bytes, self.read_integer(4)?).map_err(FieldError::Invalid)
    }

    /// Reads a big-endian integer; an absent field has `len` 0 and the value 0.
    fn read_integer(&mut self, len: usize) -> Result<u32, FieldError> {
        let bytes = self.read_bytes(len)?;
        Ok(bytes
            .iter()
            .fold(0, |value, &byte| value << 8 | u32::from(byte)))
    }

    fn read_bytes(&mut self, len: usize) -> Result<&'a [u8], FieldError> {
        self.position += len;
        (self.input.get(self.position - len..self.position)).ok_or(FieldError::Incomplete)
    }
}

fn check_field(field: &'static str, value: u32, is_supported: bool) -> Result<(), FieldError> {
    match is_supported {
        true => Ok(()),
        false => Err(FieldError::Invalid(FormatErrorKind::UnsupportedHeader {
            field,
            value,
        })),
    }
}
