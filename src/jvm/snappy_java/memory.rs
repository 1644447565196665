//! One interface for the two kinds of memory that most natives take: arrays and direct buffers.

use crate::jvm::{Access, ArrayRange, BufferRange, ByteBuffer, Env, JvmError, Object};
use jni_sys::jint;

use super::array_types::get_array_size;

/// An array or buffer, an offset in bytes, and a length in bytes.
pub type Input<M> = (M, jint, jint);
/// An array or buffer and an offset in bytes; the output may extend to its end.
pub type Output<M> = (M, jint);

pub trait Memory<'call>: Copy {
    /// Calls `callback` with the bytes of `input`.
    fn read<T>(
        env: Env<'call>,
        input: Input<Self>,
        callback: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, JvmError>;

    /// Calls `callback` with the bytes of `input` and `output`.
    fn read_into<T>(
        env: Env<'call>,
        input: Input<Self>,
        output: Output<Self>,
        callback: impl FnOnce(&[u8], &mut [u8]) -> T,
    ) -> Result<T, JvmError>;

    /// Whether `input` is all of a direct buffer.
    fn fills_buffer(env: Env<'call>, input: Input<Self>) -> Result<bool, JvmError>;
}

impl<'call> Memory<'call> for ByteBuffer<'call> {
    #[inline]
    fn read<T>(
        env: Env<'call>,
        (input, offset, len): Input<Self>,
        callback: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, JvmError> {
        let input = BufferRange::whole(env, "input", input)?.into_subrange(offset, len)?;
        Ok(input.read(callback))
    }

    #[inline]
    fn read_into<T>(
        env: Env<'call>,
        (input, offset, len): Input<Self>,
        (output, output_offset): Output<Self>,
        callback: impl FnOnce(&[u8], &mut [u8]) -> T,
    ) -> Result<T, JvmError> {
        let input = BufferRange::whole(env, "input", input)?.into_subrange(offset, len)?;
        let output = BufferRange::whole(env, "output", output)?;
        let capacity = compute_capacity(output_offset, output.len());
        Ok(input.read_into(
            &mut output.into_subrange(output_offset, capacity)?,
            callback,
        )?)
    }

    fn fills_buffer(env: Env<'call>, (input, _, len): Input<Self>) -> Result<bool, JvmError> {
        Ok(BufferRange::whole(env, "input", input)?.len() == len as usize)
    }
}

/// Primitive arrays of any type. They are pinned whatever their size and on every JVM, as the
/// stock library does, so that no caller needs more memory than before.
impl<'call> Memory<'call> for Object<'call> {
    #[inline]
    fn read<T>(
        env: Env<'call>,
        input: Input<Self>,
        callback: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, JvmError> {
        get_input_range(env, input)?.read(Access::Pin, callback)
    }

    #[inline]
    fn read_into<T>(
        env: Env<'call>,
        input: Input<Self>,
        (output, offset): Output<Self>,
        callback: impl FnOnce(&[u8], &mut [u8]) -> T,
    ) -> Result<T, JvmError> {
        let input = get_input_range(env, input)?;
        let size = get_array_size(env, "output", output)?;
        let capacity = compute_capacity(offset, size);
        // SAFETY: `output` is a primitive array of `size` bytes, and is only pinned.
        let output = unsafe {
            ArrayRange::from_primitive_array(env, "output", output, size, offset, capacity)
        }?;
        input.read_into(output, Access::Pin, |input, output| {
            (callback(input, output), 0)
        })
    }

    fn fills_buffer(_: Env<'call>, _: Input<Self>) -> Result<bool, JvmError> {
        Ok(false)
    }
}

#[inline]
fn compute_capacity(offset: jint, size: usize) -> jint {
    (size as i64 - i64::from(offset)).clamp(0, jint::MAX.into()) as jint
}

#[inline]
fn get_input_range<'call>(
    env: Env<'call>,
    (array, offset, len): Input<Object<'call>>,
) -> Result<ArrayRange<'call>, JvmError> {
    let size = get_array_size(env, "input", array)?;
    // SAFETY: `array` is a primitive array of `size` bytes, and is only pinned.
    unsafe { ArrayRange::from_primitive_array(env, "input", array, size, offset, len) }
}
