//! Conversions between the jar's integers and exceptions and the library's types.

use hadoop_lzo::block::{BlockError, Decoder, Encoder};
use hadoop_lzo::format::{Container, Cursor, FormatError, FormatErrorKind};
use hadoop_lzo::jvm::JvmError;
use hadoop_lzo::jvm::sys::jint;

/// Stands for Snappy among hadoop-lzo's strategy numbers.
const SNAPPY_STRATEGY: jint = -1;

/// Converts an ordinal of Java's `Container`.
#[inline]
pub fn to_container(ordinal: jint) -> Result<Container, JvmError> {
    match ordinal {
        0 => Ok(Container::Lzop),
        1 => Ok(Container::BlockStream),
        2 => Ok(Container::FramedSnappy),
        _ => Err(make_argument_error("container", ordinal)),
    }
}

#[inline]
pub fn to_decoder(strategy: jint) -> Result<Decoder, JvmError> {
    match strategy {
        SNAPPY_STRATEGY => Ok(Decoder::Snappy),
        _ => Ok(Decoder::from_strategy(strategy)?),
    }
}

#[inline]
pub fn to_encoder(strategy: jint, level: jint) -> Result<Encoder, JvmError> {
    match strategy {
        SNAPPY_STRATEGY => Ok(Encoder::from_snappy_level(level)?),
        _ => Ok(Encoder::from_strategy(strategy, level)?),
    }
}

/// Converts the fields of Java's `StreamFormat`.
pub fn to_start_cursor(container: jint, strategy: jint) -> Result<Cursor, JvmError> {
    Ok(Cursor::start(
        to_container(container)?,
        to_decoder(strategy)?,
    ))
}

#[inline]
pub fn to_java_len(len: usize) -> Result<jint, JvmError> {
    jint::try_from(len).map_err(|_| make_argument_error("array length", len))
}

/// Pairs the result of an encoder or decoder with the number of bytes that it wrote.
#[inline]
pub fn with_written_len(result: Result<usize, BlockError>) -> (Result<usize, BlockError>, usize) {
    let written_len = *result.as_ref().unwrap_or(&0);
    (result, written_len)
}

#[cold]
pub fn make_argument_error(name: &str, value: impl std::fmt::Debug) -> JvmError {
    JvmError::IllegalArgument(format!("invalid {name}: {value:?}"))
}

#[cold]
pub fn convert_format_error(error: FormatError) -> JvmError {
    match error.kind {
        FormatErrorKind::OutOfMemory(len) => JvmError::OutOfMemory(len),
        _ => JvmError::Custom {
            class_name: c"com/hadoop/compression/internal/CorruptInputException",
            message: error.to_string(),
        },
    }
}
