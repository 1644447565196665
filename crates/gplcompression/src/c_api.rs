//! The C API. `include/hlzo.h` is made from this file.

use std::ffi::{c_char, c_int};

use hadoop_lzo::block::{BlockError, lzo1x, snappy};
use hadoop_lzo::ffi::{self, CallError};

/// Success.
pub const HLZO_OK: c_int = 0;
/// A null pointer, a length that no buffer can have, more input than the format allows, or a level
/// out of range.
pub const HLZO_BAD_ARGUMENT: c_int = 1;
/// The result does not fit in `*dst_len` bytes. Corrupt input can also give this.
pub const HLZO_OUTPUT_TOO_SMALL: c_int = 2;
/// The compressed data ends early.
pub const HLZO_TRUNCATED: c_int = 3;
/// The compressed data is invalid.
pub const HLZO_INVALID_DATA: c_int = 4;
/// The system is out of memory, or this library has a bug.
pub const HLZO_INTERNAL_ERROR: c_int = 5;

fn to_status(result: Result<(), CallError>) -> c_int {
    match result {
        Ok(()) => HLZO_OK,
        Err(
            CallError::Argument
            | CallError::Block(
                BlockError::InputTooLong { .. }
                | BlockError::InvalidLevel { .. }
                | BlockError::NoLzo1x999,
            ),
        ) => HLZO_BAD_ARGUMENT,
        Err(CallError::Block(BlockError::OutputTooSmall { .. })) => HLZO_OUTPUT_TOO_SMALL,
        Err(CallError::Block(BlockError::Truncated { .. })) => HLZO_TRUNCATED,
        Err(CallError::Panic | CallError::Block(BlockError::OutOfMemory { .. })) => {
            HLZO_INTERNAL_ERROR
        }
        Err(CallError::Block(_)) => HLZO_INVALID_DATA,
    }
}

/// The library's version, such as "1.2.3". The text is static.
#[unsafe(no_mangle)]
pub extern "C" fn hlzo_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// What a status means, in English. The text is static, and never null.
#[unsafe(no_mangle)]
pub extern "C" fn hlzo_error_text(status: c_int) -> *const c_char {
    match status {
        HLZO_OK => c"success",
        HLZO_BAD_ARGUMENT => c"a pointer is null, a length is too large or a level is out of range",
        HLZO_OUTPUT_TOO_SMALL => c"the result does not fit in the output buffer",
        HLZO_TRUNCATED => c"the compressed data ends early",
        HLZO_INVALID_DATA => c"the compressed data is invalid",
        HLZO_INTERNAL_ERROR => c"out of memory, or an internal error in hadoop-lzo-rs",
        _ => c"unknown status",
    }
    .as_ptr()
}

/// A capacity with which `hlzo_lzo1x_compress` always succeeds; 0 if `src_len` is too large.
#[unsafe(no_mangle)]
pub extern "C" fn hlzo_lzo1x_compress_bound(src_len: usize) -> usize {
    isize::try_from(src_len).map_or(0, |_| lzo1x::max_packed_len(src_len))
}

/// Compresses `src` into one LZO1X bitstream, which any LZO1X decoder reads.
///
/// # Safety
///
/// Each pointer is null or valid for its length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hlzo_lzo1x_compress(
    src: *const u8,
    src_len: usize,
    dst: *mut u8,
    dst_len: *mut usize,
) -> c_int {
    // SAFETY: `src` is readable for `src_len` bytes and `dst` writable for `*dst_len`, unless null.
    to_status(unsafe { ffi::call_codec((src, src_len), (dst, dst_len), lzo1x::compress) })
}

/// `hlzo_lzo1x_compress` with LZO1X-999, which is slower and writes less. `level` is from 1 to 9.
///
/// # Safety
///
/// Each pointer is null or valid for its length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hlzo_lzo1x_compress_with_level(
    src: *const u8,
    src_len: usize,
    dst: *mut u8,
    dst_len: *mut usize,
    level: c_int,
) -> c_int {
    let Ok(level) = u8::try_from(level) else {
        return HLZO_BAD_ARGUMENT;
    };
    let codec = |input: &[u8], output: &mut [u8]| lzo1x::compress_with_level(input, output, level);
    // SAFETY: `src` is readable for `src_len` bytes and `dst` writable for `*dst_len`, unless null.
    to_status(unsafe { ffi::call_codec((src, src_len), (dst, dst_len), codec) })
}

/// Decodes one whole LZO1X bitstream. On success, nothing past the decoded size is written.
///
/// # Safety
///
/// Each pointer is null or valid for its length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hlzo_lzo1x_decompress(
    src: *const u8,
    src_len: usize,
    dst: *mut u8,
    dst_len: *mut usize,
) -> c_int {
    // SAFETY: `src` is readable for `src_len` bytes and `dst` writable for `*dst_len`, unless null.
    to_status(unsafe { ffi::call_codec((src, src_len), (dst, dst_len), lzo1x::decompress) })
}

/// A capacity with which `hlzo_snappy_compress` always succeeds; 0 if `src_len` is 4 GiB
/// or more.
#[unsafe(no_mangle)]
pub extern "C" fn hlzo_snappy_compress_bound(src_len: usize) -> usize {
    u32::try_from(src_len).map_or(0, |_| snappy::max_packed_len(src_len))
}

/// Compresses `src`, which is under 4 GiB, into raw Snappy.
///
/// # Safety
///
/// Each pointer is null or valid for its length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hlzo_snappy_compress(
    src: *const u8,
    src_len: usize,
    dst: *mut u8,
    dst_len: *mut usize,
) -> c_int {
    // SAFETY: `src` is readable for `src_len` bytes and `dst` writable for `*dst_len`, unless null.
    to_status(unsafe { ffi::call_codec((src, src_len), (dst, dst_len), snappy::compress) })
}

/// `hlzo_snappy_compress` at a `level` from 1 to 9. Levels 7 to 9 are slower and write less; the
/// others are the same as `hlzo_snappy_compress`.
///
/// # Safety
///
/// Each pointer is null or valid for its length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hlzo_snappy_compress_with_level(
    src: *const u8,
    src_len: usize,
    dst: *mut u8,
    dst_len: *mut usize,
    level: c_int,
) -> c_int {
    let Ok(level) = u8::try_from(level) else {
        return HLZO_BAD_ARGUMENT;
    };
    let codec = |input: &[u8], output: &mut [u8]| snappy::compress_with_level(input, output, level);
    // SAFETY: `src` is readable for `src_len` bytes and `dst` writable for `*dst_len`, unless null.
    to_status(unsafe { ffi::call_codec((src, src_len), (dst, dst_len), codec) })
}

/// Decodes raw Snappy. Nothing past the declared size is written.
///
/// # Safety
///
/// Each pointer is null or valid for its length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hlzo_snappy_decompress(
    src: *const u8,
    src_len: usize,
    dst: *mut u8,
    dst_len: *mut usize,
) -> c_int {
    // SAFETY: `src` is readable for `src_len` bytes and `dst` writable for `*dst_len`, unless null.
    to_status(unsafe { ffi::call_codec((src, src_len), (dst, dst_len), snappy::decompress) })
}

/// Stores in `*size` the decoded size that raw Snappy declares. Corrupt data can declare anything
/// under 4 GiB.
///
/// # Safety
///
/// Each pointer is null or valid for its length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hlzo_snappy_decompressed_size(
    src: *const u8,
    src_len: usize,
    size: *mut usize,
) -> c_int {
    // SAFETY: `src` is readable for `src_len` bytes and `size` points to a `usize`, unless null.
    to_status(unsafe { ffi::call_length_query((src, src_len), size, snappy::plain_len) })
}
