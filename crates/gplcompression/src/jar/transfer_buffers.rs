//! A fixed set of small buffers that both Java and Rust reach without a JNI call.
//!
//! Accessing Java arrays costs several times more than coding a record of 100 bytes. So Java copies
//! a small input into a transfer buffer and passes only its index. The buffers are static memory:
//! there is nothing to free, and no address for Java to get wrong.

use std::cell::UnsafeCell;
use std::mem::offset_of;
use std::sync::atomic::{AtomicBool, Ordering};

use hadoop_lzo::jvm::sys::{jboolean, jint};
use hadoop_lzo::jvm::{ByteBuffer, Class, Env, JvmError, jni_mangle, run_native};

use super::convert::make_argument_error;
use super::reader_state::Fields;

const BUFFER_COUNT: usize = 64;
const INPUT_LEN: usize = 2048;
/// Enough for the frames of any input that fits.
const OUTPUT_LEN: usize = 3072;

#[repr(C, align(64))]
pub struct TransferBuffer {
    pub reader_state: Fields,
    input: [u8; INPUT_LEN],
    output: [u8; OUTPUT_LEN],
}

struct SharedBuffer(UnsafeCell<TransferBuffer>);

// SAFETY: Java's `TransferBuffer` lets one thread at a time hold each buffer, and only in the one
// class loader for which `claim_transfer_buffers` returned true.
unsafe impl Sync for SharedBuffer {}

static BUFFERS: [SharedBuffer; BUFFER_COUNT] = [const {
    SharedBuffer(UnsafeCell::new(TransferBuffer {
        reader_state: [0; _],
        input: [0; _],
        output: [0; _],
    }))
}; _];

impl TransferBuffer {
    /// # Safety
    ///
    /// The calling thread holds buffer `index`, and drops the reference before it returns to Java.
    #[inline]
    pub unsafe fn get<'a>(index: jint) -> Result<&'a mut Self, JvmError> {
        // SAFETY: the pointer is to one static `TransferBuffer`, which no other thread holds.
        Ok(unsafe { &mut *get_pointer(index)? })
    }

    /// The first `input_len` bytes of the input, and the first `capacity` of the output.
    #[inline]
    pub fn get_ranges(
        &mut self,
        input_len: jint,
        capacity: jint,
    ) -> Result<(&[u8], &mut [u8]), JvmError> {
        let input = self.input.get(..input_len as usize);
        let output = self.output.get_mut(..capacity as usize);
        input.zip(output).ok_or_else(|| {
            JvmError::IllegalArgument(format!(
                "input_len {input_len} or capacity {capacity} exceeds the transfer buffer \
                 ({INPUT_LEN} input, {OUTPUT_LEN} output bytes)"
            ))
        })
    }
}

/// Two class loaders share these statics if they load this file by different paths.
#[jni_mangle("com.hadoop.compression.internal.stream.StreamNatives2")]
pub fn claim_transfer_buffers(_: Env, _: Class) -> jboolean {
    static IS_CLAIMED: AtomicBool = AtomicBool::new(false);
    !IS_CLAIMED.swap(true, Ordering::Relaxed)
}

#[jni_mangle("com.hadoop.compression.internal.stream.StreamNatives2")]
pub fn get_transfer_buffer_view<'call>(
    env: Env<'call>,
    _: Class,
    index: jint,
    part: jint,
) -> ByteBuffer<'call> {
    run_native(env, || {
        let (offset, len) = match part {
            0 => (
                offset_of!(TransferBuffer, reader_state),
                size_of::<Fields>(),
            ),
            1 => (offset_of!(TransferBuffer, input), INPUT_LEN),
            2 => (offset_of!(TransferBuffer, output), OUTPUT_LEN),
            _ => return Err(make_argument_error("part", part)),
        };
        let start = get_pointer(index)?.cast::<u8>().wrapping_add(offset);
        // SAFETY: the `len` bytes at `start` are static, so they outlive the classes that reach them.
        Ok(unsafe { env.new_direct_buffer(start, len) }?)
    })
}

#[inline]
fn get_pointer(index: jint) -> Result<*mut TransferBuffer, JvmError> {
    let pointer = BUFFERS.get(index as usize).map(|buffer| buffer.0.get());
    pointer.ok_or_else(|| make_argument_error("transfer buffer index", index))
}
