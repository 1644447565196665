//! The natives of `StreamNatives2` that `BlockReader` calls.

use hadoop_lzo::format::DEFAULT_BLOCK_LEN;
use hadoop_lzo::jvm::sys::{jint, jlong};
use hadoop_lzo::jvm::{Access, Array, ArrayRange, Class, Env, jni_mangle, run_native};

use super::convert::to_start_cursor;
use super::reader_state::{Fields, ReaderState};
use super::transfer_buffers::TransferBuffer;

#[jni_mangle("com.hadoop.compression.internal.stream.StreamNatives2")]
pub fn get_initial_parser_state(env: Env, _: Class, container: jint, strategy: jint) -> jlong {
    run_native(env, || {
        Ok(to_start_cursor(container, strategy)?.serialize_state()[1] as jlong)
    })
}

#[jni_mangle("com.hadoop.compression.internal.stream.StreamNatives2")]
pub fn read<'call>(
    env: Env<'call>,
    _: Class,
    state_array: Array<'call, jlong>,
    options: jint,
    input: Array<'call, u8>,
    input_offset: jint,
    input_len: jint,
    output: Array<'call, u8>,
    output_offset: jint,
    output_len: jint,
) -> jint {
    run_native(env, || {
        let state_array = ArrayRange::whole(env, "state", state_array)?;
        let mut fields = Fields::default();
        state_array.copy_to(&mut fields)?;
        let mut state = ReaderState::deserialize(&fields, options)?;
        let input = ArrayRange::new(env, "input", input, input_offset, input_len)?;
        // The length of a caller's array must not decide between a pin, a pooled copy and a large one.
        let output = ArrayRange::new(env, "output", output, output_offset, output_len)?
            .take(state.required_capacity().max(DEFAULT_BLOCK_LEN));
        let access = Access::select(state.is_fast(), input.len() + output.len());
        let result = input.read_into(output, access, |input, output| state.read(input, output))?;
        // The cursor may have advanced even before an error.
        state_array.copy_from(&state.serialize())?;
        result
    })
}

#[jni_mangle("com.hadoop.compression.internal.stream.StreamNatives2")]
pub fn read_transfer_buffer(
    env: Env,
    _: Class,
    index: jint,
    options: jint,
    input_len: jint,
    capacity: jint,
) -> jint {
    run_native(env, || {
        // SAFETY: only Java's `TransferBuffer` calls this, while it holds buffer `index`.
        let buffer = unsafe { TransferBuffer::get(index) }?;
        let mut state = ReaderState::deserialize(&buffer.reader_state, options)?;
        let (input, output) = buffer.get_ranges(input_len, capacity)?;
        let (result, _) = state.read(input, output);
        buffer.reader_state = state.serialize();
        result
    })
}
