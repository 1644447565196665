//! `libsnappy.so.1`: the five functions of `snappy-c.h`, which libhadoop opens up to Hadoop 3.3.0,
//! and `snappy_compress_with_level`.

use std::ffi::c_int;

use hadoop_lzo::block::{BlockError, snappy};
use hadoop_lzo::ffi::{self, CallError};

const DEFAULT_LEVEL: c_int = 1;

const OK: c_int = 0;
const INVALID_INPUT: c_int = 1;
const BUFFER_TOO_SMALL: c_int = 2;

fn to_status(result: Result<(), CallError>) -> c_int {
    match result {
        Ok(()) => OK,
        Err(CallError::Block(BlockError::OutputTooSmall { .. })) => BUFFER_TOO_SMALL,
        Err(_) => INVALID_INPUT,
    }
}

/// Compresses `input`. `*output_len` is the capacity going in, which must reach the size bound, and
/// the size coming out.
///
/// # Safety
///
/// Each pointer is null or valid for its length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn snappy_compress(
    input: *const u8,
    input_len: usize,
    output: *mut u8,
    output_len: *mut usize,
) -> c_int {
    // SAFETY: `input` is readable for `input_len` bytes and `output` writable for `*output_len`, unless null.
    unsafe { compress(input, input_len, DEFAULT_LEVEL, output, output_len) }
}

/// `snappy_compress` at a `level` from 1 to 9. Levels 7 to 9 are slower and write less.
///
/// # Safety
///
/// Each pointer is null or valid for its length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn snappy_compress_with_level(
    input: *const u8,
    input_len: usize,
    level: c_int,
    output: *mut u8,
    output_len: *mut usize,
) -> c_int {
    // SAFETY: `input` is readable for `input_len` bytes and `output` writable for `*output_len`, unless null.
    unsafe { compress(input, input_len, level, output, output_len) }
}

/// Not exported, so that another libsnappy in the process cannot interpose it.
///
/// # Safety
///
/// Each pointer is null or valid for its length.
unsafe fn compress(
    input: *const u8,
    input_len: usize,
    level: c_int,
    output: *mut u8,
    output_len: *mut usize,
) -> c_int {
    let Ok(level) = u8::try_from(level) else {
        return INVALID_INPUT;
    };
    let callback = |input: &[u8], output: &mut [u8]| match output.len() {
        capacity if capacity < snappy::max_packed_len(input_len) => {
            Err(BlockError::OutputTooSmall { capacity })
        }
        _ => snappy::compress_with_level(input, output, level),
    };
    // SAFETY: `input` is readable for `input_len` bytes and `output` writable for `*output_len`, unless null.
    to_status(unsafe { ffi::call_codec((input, input_len), (output, output_len), callback) })
}

/// Decodes `input`. `*output_len` is the capacity going in and the size coming out.
///
/// # Safety
///
/// Each pointer is null or valid for its length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn snappy_uncompress(
    input: *const u8,
    input_len: usize,
    output: *mut u8,
    output_len: *mut usize,
) -> c_int {
    // SAFETY: `input` is readable for `input_len` bytes and `output` writable for `*output_len`, unless null.
    to_status(unsafe {
        ffi::call_codec((input, input_len), (output, output_len), snappy::decompress)
    })
}

/// The maximum size that `input_len` bytes compress to.
#[unsafe(no_mangle)]
pub extern "C" fn snappy_max_compressed_length(input_len: usize) -> usize {
    match isize::try_from(input_len) {
        Ok(_) => snappy::max_packed_len(input_len),
        Err(_) => usize::MAX,
    }
}

/// Stores the length that `input` declares.
///
/// # Safety
///
/// Each pointer is null or valid for its length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn snappy_uncompressed_length(
    input: *const u8,
    input_len: usize,
    result: *mut usize,
) -> c_int {
    // SAFETY: `input` is readable for `input_len` bytes and `result` points to a `usize`, unless null.
    to_status(unsafe { ffi::call_length_query((input, input_len), result, snappy::plain_len) })
}

/// Tells whether `input` would decode.
///
/// # Safety
///
/// `input` is null or valid for its length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn snappy_validate_compressed_buffer(
    input: *const u8,
    input_len: usize,
) -> c_int {
    let callback = |input: &[u8]| snappy::validate(input).map(|()| 0);
    // SAFETY: `input` is readable for `input_len` bytes, unless null.
    to_status(unsafe { ffi::call_length_query((input, input_len), &mut 0, callback) })
}
