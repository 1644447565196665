//! Memory that a C or Java caller passes to the shared libraries. Not a stable interface.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::NonNull;

use crate::block::BlockError;
use crate::pool::allocate_zeroed;

/// Why a C call failed.
#[derive(Debug, PartialEq, Eq)]
pub enum CallError {
    /// A null pointer, or a length that no buffer can have.
    Argument,
    /// The encoder or decoder returned an error.
    Block(BlockError),
    /// The encoder or decoder panicked.
    Panic,
}

/// Joins a pointer and a length, unless no allocation can be like that. Null is valid for 0 bytes.
#[inline]
pub fn make_raw_slice(start: *const u8, len: usize) -> Option<*mut [u8]> {
    let start = NonNull::new(start.cast_mut()).or((len == 0).then(NonNull::dangling))?;
    let is_possible = len <= isize::MAX as usize && start.addr().checked_add(len).is_some();
    is_possible.then(|| NonNull::slice_from_raw_parts(start, len).as_ptr())
}

/// Calls `callback` with two ranges that may overlap. If they do, it gets a copy of `input`, and
/// only the allocation of that copy can fail.
///
/// # Safety
///
/// `input` is readable for `input.len()` bytes and `output` is writable for `output.len()` bytes
/// until this returns.
#[inline]
pub unsafe fn with_disjoint<T>(
    input: *const [u8],
    output: *mut [u8],
    callback: impl FnOnce(&[u8], &mut [u8]) -> T,
) -> Result<T, BlockError> {
    let (input_start, output_start) = (input.addr(), output.addr());
    if input_start < output_start + output.len() && output_start < input_start + input.len() {
        let mut copy = allocate_zeroed(input.len())?;
        // SAFETY: `input` is readable for `input.len()` bytes.
        copy.copy_from_slice(unsafe { &*input });
        // SAFETY: `output` is writable for `output.len()` bytes, and `input` is no longer borrowed.
        return Ok(callback(&copy, unsafe { &mut *output }));
    }
    // SAFETY: `input` and `output` are valid for their lengths, and share no byte.
    Ok(unsafe { callback(&*input, &mut *output) })
}

/// Runs a C call whose `*output_len` is the capacity on entry and, on success, the result's length.
///
/// # Safety
///
/// Unless null, `input` is readable for `input_len` bytes, `output_len` points to a `usize`, and
/// `output` is writable for `*output_len` bytes.
#[inline]
pub unsafe fn call_codec(
    (input, input_len): (*const u8, usize),
    (output, output_len): (*mut u8, *mut usize),
    codec: impl FnOnce(&[u8], &mut [u8]) -> Result<usize, BlockError>,
) -> Result<(), CallError> {
    let output_len = NonNull::new(output_len).ok_or(CallError::Argument)?;
    let input = make_raw_slice(input, input_len).ok_or(CallError::Argument)?;
    // SAFETY: `output_len` points to a `usize`, `input` is readable for `input_len` bytes, and
    // `output` is writable for `*output_len` bytes; none is null unless its length is 0.
    unsafe {
        let output = make_raw_slice(output, output_len.read()).ok_or(CallError::Argument)?;
        output_len.write(catch_panic(|| with_disjoint(input, output, codec)?)?);
    }
    Ok(())
}

/// Runs a C call that stores in `*result` a length found in its input.
///
/// # Safety
///
/// Unless null, `input` is readable for `input_len` bytes and `result` points to a `usize`.
#[inline]
pub unsafe fn call_length_query(
    (input, input_len): (*const u8, usize),
    result: *mut usize,
    query: impl FnOnce(&[u8]) -> Result<usize, BlockError>,
) -> Result<(), CallError> {
    let result = NonNull::new(result).ok_or(CallError::Argument)?;
    let input = make_raw_slice(input, input_len).ok_or(CallError::Argument)?;
    // SAFETY: `input` is readable for `input_len` bytes, and `result` points to a `usize`.
    unsafe { result.write(catch_panic(|| query(&*input))?) };
    Ok(())
}

#[inline]
fn catch_panic(callback: impl FnOnce() -> Result<usize, BlockError>) -> Result<usize, CallError> {
    let result = catch_unwind(AssertUnwindSafe(callback)).map_err(|_| CallError::Panic)?;
    result.map_err(CallError::Block)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn panic_becomes_error_and_leaves_length_unchanged() {
        let (mut output, mut len) = ([0; 4], 4);
        let output = (output.as_mut_ptr(), &raw mut len);
        // SAFETY: the input has 2 bytes, and the output `len`.
        let result = unsafe { call_codec((b"in".as_ptr(), 2), output, |_, _| panic!("forced")) };
        assert_eq!((result, len), (Err(CallError::Panic), 4));
    }
}
