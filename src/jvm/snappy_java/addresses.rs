//! The natives of `SnappyNative` that take bare addresses. By snappy-java's contract the input is
//! readable, and the output is writable for the size bound or for the declared length.

use std::fmt::Display;
use std::ptr;

use crate::block::snappy;
use crate::ffi::{self, with_disjoint};
use crate::jvm::{Env, JvmError, Object};
use jni_sys::{jboolean, jlong};

use super::codec;
use super::error::{ErrorCode, NativeError, run_snappy_native};

fn make_slice(
    address: jlong,
    len: impl TryInto<usize> + Display + Copy,
) -> Result<*mut [u8], NativeError> {
    if address == 0 {
        return Err(ErrorCode::OutOfMemory.into());
    }
    let start = ptr::with_exposed_provenance(address as usize);
    let slice = (len.try_into().ok()).and_then(|len| ffi::make_raw_slice(start, len));
    Ok(slice.ok_or_else(|| {
        JvmError::IllegalArgument(format!(
            "length {len} at address {address:#x} is out of range"
        ))
    })?)
}

pub extern "system" fn compress_address(
    env: Env,
    this: Object,
    address: jlong,
    len: jlong,
    output_address: jlong,
) -> jlong {
    run_snappy_native(env, this, || {
        let input = make_slice(address, len)?;
        let output = make_slice(output_address, snappy::max_packed_len(input.len()))?;
        let compress =
            |input: &[u8], output: &mut [u8]| codec::compress(input, output, codec::get_level());
        // SAFETY: `address` is readable for `len` bytes, and `output_address` writable for the bound.
        Ok(unsafe { with_disjoint(input, output, compress) }?? as jlong)
    })
}

pub extern "system" fn decompress_address(
    env: Env,
    this: Object,
    address: jlong,
    len: jlong,
    output_address: jlong,
) -> jlong {
    run_snappy_native(env, this, || {
        let input = make_slice(address, len)?;
        // SAFETY: `address` is readable for `len` bytes.
        let declared_len = snappy::plain_len(unsafe { &*input });
        let declared_len = declared_len.or(Err(ErrorCode::FailedToUncompress))?;
        let output = make_slice(output_address, declared_len)?;
        // SAFETY: `address` is readable for `len` bytes, `output_address` writable for `declared_len`.
        let result = unsafe { with_disjoint(input, output, codec::decompress) }?;
        Ok(result.or(Err(ErrorCode::FailedToUncompress))? as jlong)
    })
}

pub extern "system" fn get_address_uncompressed_len(
    env: Env,
    this: Object,
    address: jlong,
    len: jlong,
) -> jlong {
    run_snappy_native(env, this, || {
        // SAFETY: `address` is readable for `len` bytes.
        let declared_len = snappy::plain_len(unsafe { &*make_slice(address, len)? });
        Ok(declared_len.or(Err(ErrorCode::ParsingError))? as jlong)
    })
}

pub extern "system" fn is_valid_address(
    env: Env,
    this: Object,
    address: jlong,
    offset: jlong,
    len: jlong,
) -> jboolean {
    run_snappy_native(env, this, || {
        let skipped = make_slice(address, offset)?;
        let input = make_slice(address.wrapping_add(skipped.len() as jlong), len)?;
        // SAFETY: `address + offset` is readable for `len` bytes.
        Ok(snappy::validate(unsafe { &*input }).is_ok())
    })
}
