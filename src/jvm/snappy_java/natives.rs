//! The natives of `SnappyNative`, apart from those that take addresses.

use crate::block::{copy_to_output, snappy};
use crate::jvm::{Env, JvmError, Object, run_native};
use jni_sys::{jboolean, jint};

use super::codec;
use super::error::{ErrorCode, NativeError, run_snappy_native};
use super::memory::{Input, Memory, Output};
use crate::pool::allocate_zeroed;

pub extern "system" fn compress<'call, M: Memory<'call>>(
    env: Env<'call>,
    this: Object<'call>,
    input: M,
    offset: jint,
    len: jint,
    output: M,
    output_offset: jint,
) -> jint {
    run_snappy_native(env, this, || {
        let (input, output) = ((input, offset, len), (output, output_offset));
        let level = codec::get_level();
        let compressed_len = if snappy::is_fast_level(level) {
            M::read_into(env, input, output, |input, output| {
                codec::compress(input, output, level)
            })??
        } else {
            compress_copy(env, input, output, level)?
        };
        // The capacity of the output, and so the result, fits an `int`.
        Ok(compressed_len as jint)
    })
}

/// Runs a slow encoder between native buffers, so that arrays are pinned only to be copied.
fn compress_copy<'call, M: Memory<'call>>(
    env: Env<'call>,
    input: Input<M>,
    output: Output<M>,
    level: u8,
) -> Result<usize, NativeError> {
    let uncompressed_len = M::read(env, input, <[u8]>::len)?;
    let buffer_len = uncompressed_len + snappy::max_packed_len(uncompressed_len);
    let mut buffer = allocate_zeroed(buffer_len).map_err(JvmError::from)?;
    let (uncompressed, compressed) = buffer.split_at_mut(uncompressed_len);
    M::read(env, input, |input| uncompressed.copy_from_slice(input))?;
    let compressed_len = codec::compress(uncompressed, compressed, level)?;
    Ok(M::read_into(env, (input.0, 0, 0), output, |_, output| {
        copy_to_output(&compressed[..compressed_len], output)
    })??)
}

pub extern "system" fn decompress<'call, M: Memory<'call>>(
    env: Env<'call>,
    this: Object<'call>,
    input: M,
    offset: jint,
    len: jint,
    output: M,
    output_offset: jint,
) -> jint {
    run_snappy_native(env, this, || {
        let input = (input, offset, len);
        match M::read_into(env, input, (output, output_offset), codec::decompress)? {
            Ok(uncompressed_len) => Ok(uncompressed_len as jint),
            Err(error) => Err(NativeError::from_decoder(
                error,
                M::fills_buffer(env, input)?,
            )),
        }
    })
}

pub extern "system" fn get_uncompressed_len<'call, M: Memory<'call>>(
    env: Env<'call>,
    this: Object<'call>,
    input: M,
    offset: jint,
    len: jint,
) -> jint {
    run_snappy_native(env, this, || {
        let declared_len = M::read(env, (input, offset, len), snappy::plain_len)?.ok();
        let declared_len = declared_len.and_then(|len| len.try_into().ok());
        Ok(declared_len.ok_or(ErrorCode::ParsingError)?)
    })
}

pub extern "system" fn is_valid<'call, M: Memory<'call>>(
    env: Env<'call>,
    this: Object<'call>,
    input: M,
    offset: jint,
    len: jint,
) -> jboolean {
    run_snappy_native(env, this, || {
        Ok(M::read(env, (input, offset, len), snappy::validate)?.is_ok())
    })
}

pub extern "system" fn copy_array<'call>(
    env: Env<'call>,
    _: Object,
    input: Object<'call>,
    offset: jint,
    len: jint,
    output: Object<'call>,
    output_offset: jint,
) {
    run_native(env, || {
        Object::read_into(
            env,
            (input, offset, len),
            (output, output_offset),
            copy_to_output,
        )??;
        Ok(())
    });
}

pub extern "system" fn get_max_compressed_len(env: Env, _: Object, uncompressed_len: jint) -> jint {
    run_native(env, || {
        let bound = usize::try_from(uncompressed_len).map(snappy::max_packed_len);
        bound.and_then(jint::try_from).map_err(|_| {
            JvmError::IllegalArgument(format!(
                "length {uncompressed_len} is negative, or its size bound exceeds 2 GiB"
            ))
        })
    })
}

pub extern "system" fn get_library_version<'call>(env: Env<'call>, _: Object) -> Object<'call> {
    let version = concat!("hadoop-lzo-rs ", env!("CARGO_PKG_VERSION"));
    run_native(env, || Ok(env.new_string(version)?))
}
