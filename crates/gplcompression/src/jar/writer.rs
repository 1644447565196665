//! The natives of `StreamNatives2` that `BlockWriter` calls.

use hadoop_lzo::block::{BlockError, Encoder};
use hadoop_lzo::format::lzop::Header;
use hadoop_lzo::format::scan::index::encode_entry;
use hadoop_lzo::format::{Container, Ending, Writer};
use hadoop_lzo::jvm::sys::{jint, jlong};
use hadoop_lzo::jvm::{Access, Array, ArrayRange, Class, Env, JvmError, jni_mangle, run_native};

use super::convert::{
    make_argument_error, to_container, to_encoder, to_java_len, with_written_len,
};
use super::transfer_buffers::TransferBuffer;

#[inline]
fn to_ending(ordinal: jint) -> Result<Ending, JvmError> {
    let endings = [
        Ending::More,
        Ending::Pause,
        Ending::Close,
        Ending::CloseEmpty,
    ];
    (endings.get(ordinal as usize).copied()).ok_or_else(|| make_argument_error("ending", ordinal))
}

#[inline]
fn create_writer(
    container: jint,
    strategy: jint,
    level: jint,
    buffer_size: jint,
) -> Result<Writer, JvmError> {
    let buffer_size = usize::try_from(buffer_size).unwrap_or(0);
    Writer::for_buffer(
        to_container(container)?,
        to_encoder(strategy, level)?,
        buffer_size,
    )
    .map_err(|error| JvmError::Io(error.to_string()))
}

#[jni_mangle("com.hadoop.compression.internal.stream.StreamNatives2")]
pub fn get_block_length(
    env: Env,
    _: Class,
    container: jint,
    strategy: jint,
    level: jint,
    buffer_size: jint,
) -> jint {
    run_native(env, || {
        to_java_len(create_writer(container, strategy, level, buffer_size)?.block_len())
    })
}

#[jni_mangle("com.hadoop.compression.internal.stream.StreamNatives2")]
pub fn write<'call>(
    env: Env<'call>,
    _: Class,
    container: jint,
    strategy: jint,
    level: jint,
    buffer_size: jint,
    input: Array<'call, u8>,
    input_offset: jint,
    input_len: jint,
    ending: jint,
    frames: Array<'call, u8>,
) -> jint {
    run_native(env, || {
        let writer = create_writer(container, strategy, level, buffer_size)?;
        let ending = to_ending(ending)?;
        let input = ArrayRange::new(env, "input", input, input_offset, input_len)?;
        let required_len = writer.max_frames_len(input.len());
        let frames = ArrayRange::whole(env, "frames", frames)?.take(required_len);
        if frames.len() < required_len {
            return Ok(-to_java_len(required_len)?);
        }
        let access = Access::select(writer.encoder().is_fast(), input.len() + frames.len());
        to_java_len(input.read_into(frames, access, |input, frames| {
            with_written_len(writer.write(input, ending, frames))
        })??)
    })
}

#[jni_mangle("com.hadoop.compression.internal.stream.StreamNatives2")]
pub fn write_transfer_buffer(
    env: Env,
    _: Class,
    index: jint,
    container: jint,
    strategy: jint,
    level: jint,
    buffer_size: jint,
    input_len: jint,
    ending: jint,
    capacity: jint,
) -> jint {
    run_native(env, || {
        let writer = create_writer(container, strategy, level, buffer_size)?;
        // SAFETY: only Java's `TransferBuffer` calls this, while it holds buffer `index`.
        let (input, frames) =
            unsafe { TransferBuffer::get(index) }?.get_ranges(input_len, capacity)?;
        match writer.write(input, to_ending(ending)?, frames) {
            Err(BlockError::OutputTooSmall { .. }) => {
                Ok(-to_java_len(writer.max_frames_len(input.len()))?)
            }
            result => to_java_len(result?),
        }
    })
}

#[jni_mangle("com.hadoop.compression.internal.stream.StreamNatives2")]
pub fn create_header<'call>(
    env: Env<'call>,
    _: Class,
    container: jint,
    strategy: jint,
    level: jint,
    epoch_seconds: jlong,
) -> Array<'call, u8> {
    run_native(env, || {
        let encoder = to_encoder(strategy, level)?;
        Ok(match to_container(container)? {
            Container::Lzop => {
                let header = Header::new(encoder, epoch_seconds.try_into().unwrap_or(0));
                env.new_byte_array(&header.to_bytes())?
            }
            container => env.new_byte_array(Writer::new(container, encoder).header())?,
        })
    })
}

#[jni_mangle("com.hadoop.compression.internal.stream.StreamNatives2")]
pub fn create_index_entries<'call>(
    env: Env<'call>,
    _: Class,
    frames: Array<'call, u8>,
    frames_len: jint,
    offset: jlong,
) -> Array<'call, u8> {
    run_native(env, || {
        let frames = ArrayRange::new(env, "frames", frames, 0, frames_len)?;
        // Every LZO1X encoder writes the same block headers.
        let writer = Writer::lzop(Encoder::Lzo1x);
        let entries: Vec<_> = frames.read(Access::select(true, frames.len()), |frames| {
            (writer.list_block_offsets(frames, offset as u64))
                .flat_map(encode_entry)
                .collect()
        })?;
        Ok(env.new_byte_array(&entries)?)
    })
}
