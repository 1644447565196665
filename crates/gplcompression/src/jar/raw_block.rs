//! The natives of `BlockNatives2`, for callers that drive a compressor or decompressor themselves.

use hadoop_lzo::block::BlockError;
use hadoop_lzo::format::MAX_BLOCK_LEN;
use hadoop_lzo::jvm::sys::jint;
use hadoop_lzo::jvm::{
    Access, Array, ArrayRange, BufferRange, ByteBuffer, Class, Env, JvmError, jni_mangle,
    run_native,
};

use super::convert::{make_argument_error, to_decoder, to_encoder, to_java_len, with_written_len};

#[jni_mangle("com.hadoop.compression.internal.block.BlockNatives2")]
pub fn get_max_compressed_length(
    env: Env,
    _: Class,
    strategy: jint,
    level: jint,
    len: jint,
) -> jint {
    run_native(env, || {
        let len =
            usize::try_from(len).map_err(|_| make_argument_error("uncompressedLength", len))?;
        to_java_len(to_encoder(strategy, level)?.max_packed_len(len))
    })
}

#[jni_mangle("com.hadoop.compression.internal.block.BlockNatives2")]
pub fn compress<'call>(
    env: Env<'call>,
    _: Class,
    strategy: jint,
    level: jint,
    input: Array<'call, u8>,
    input_len: jint,
    output: Array<'call, u8>,
) -> jint {
    run_native(env, || {
        let encoder = to_encoder(strategy, level)?;
        let input = ArrayRange::new(env, "uncompressed", input, 0, input_len)?;
        let output =
            ArrayRange::whole(env, "compressed", output)?.take(encoder.max_packed_len(input.len()));
        let access = Access::select(encoder.is_fast(), input.len() + output.len());
        to_java_len(input.read_into(output, access, |input, output| {
            with_written_len(encoder.compress(input, output))
        })??)
    })
}

#[jni_mangle("com.hadoop.compression.internal.block.BlockNatives2")]
pub fn decompress<'call>(
    env: Env<'call>,
    _: Class,
    strategy: jint,
    input: Array<'call, u8>,
    input_len: jint,
    output: Array<'call, u8>,
) -> jint {
    run_native(env, || {
        let decoder = to_decoder(strategy)?;
        let input = ArrayRange::new(env, "compressed", input, 0, input_len)?;
        let output = ArrayRange::whole(env, "uncompressed", output)?.take(MAX_BLOCK_LEN);
        let access = Access::select(decoder.is_fast(), input.len() + output.len());
        match input.read_into(output, access, |input, output| {
            with_written_len(decoder.decompress(input, output))
        })? {
            Err(BlockError::OutputTooSmall { capacity }) => {
                match input.read(Access::Copy, |input| {
                    decoder.decompress_to_vec(input, capacity, MAX_BLOCK_LEN)
                })? {
                    Err(BlockError::OutputTooSmall { .. }) => Err(JvmError::Io(format!(
                        "a block decodes to more than the limit of {MAX_BLOCK_LEN} bytes"
                    ))),
                    uncompressed => Ok(-to_java_len(uncompressed?.len())?),
                }
            }
            result => to_java_len(result?),
        }
    })
}

#[jni_mangle("com.hadoop.compression.internal.block.BlockNatives2")]
pub fn decompress_direct(
    env: Env,
    _: Class,
    strategy: jint,
    input: ByteBuffer,
    input_offset: jint,
    input_len: jint,
    output: ByteBuffer,
    output_offset: jint,
    output_len: jint,
) -> jint {
    run_native(env, || {
        let decoder = to_decoder(strategy)?;
        let input =
            BufferRange::whole(env, "src", input)?.into_subrange(input_offset, input_len)?;
        let mut output =
            BufferRange::whole(env, "dst", output)?.into_subrange(output_offset, output_len)?;
        to_java_len(input.read_into(&mut output, |input, output| {
            decoder.decompress(input, output)
        })??)
    })
}
