//! hadoop-lzo's `LzoDecompressor`.
//!
//! The jar sizes its buffers from the configuration, which on Hadoop 3.4 is too little for most
//! files. So a block may arrive in two parts, and the buffers grow when its output does not fit.

use hadoop_lzo::block::{BlockError, Decoder};
use hadoop_lzo::format::MAX_BLOCK_LEN;
use hadoop_lzo::format::lzop::LIBRARY_VERSION;
use hadoop_lzo::jvm::sys::jint;
use hadoop_lzo::jvm::{
    Array, ArrayRange, BufferPairFields, Class, DirectBufferPair, Env, FieldCache, IntField,
    JvmError, Object, ObjectField, jni_mangle, run_native,
};

pub(super) static FIELDS: FieldCache<Fields> = FieldCache::new();

#[derive(Clone, Copy)]
pub(super) struct Fields {
    buffers: BufferPairFields,
    /// With the next two, the part of the block that did not fit the input buffer.
    remainder: ObjectField,
    remainder_offset: IntField,
    remainder_len: IntField,
}

#[jni_mangle("com.hadoop.compression.lzo.LzoDecompressor", "initIDs")]
pub fn init_ids(env: Env, class: Class) {
    run_native(env, || {
        let fields = Fields {
            buffers: BufferPairFields::for_decompressor(env, class)?,
            remainder: env.get_object_field_id(class, c"userBuf", c"[B")?,
            remainder_offset: env.get_int_field_id(class, c"userBufOff")?,
            remainder_len: env.get_int_field_id(class, c"userBufLen")?,
        };
        FIELDS.register(env, class, fields)
    });
}

#[jni_mangle("com.hadoop.compression.lzo.LzoDecompressor")]
pub fn get_lzo_library_version() -> jint {
    LIBRARY_VERSION.into()
}

#[jni_mangle("com.hadoop.compression.lzo.LzoDecompressor")]
pub fn init(env: Env, _: Object, strategy: jint) {
    run_native(env, || {
        Decoder::from_strategy(strategy)?;
        Ok(())
    });
}

#[jni_mangle("com.hadoop.compression.lzo.LzoDecompressor")]
pub fn decompress_bytes_direct(env: Env, this: Object, strategy: jint) -> jint {
    run_native(env, || {
        let fields = FIELDS.get(env, this)?;
        // SAFETY: `FIELDS.get` returned the field IDs of a class of `this`.
        let (buffers, remainder_len) = unsafe {
            (
                DirectBufferPair::new(env, this, fields.buffers),
                env.get_int_field(this, fields.remainder_len),
            )
        };
        buffers.decompress(|| {
            let decoder = Decoder::from_strategy(strategy)?;
            match remainder_len {
                ..=0 => decode_buffered(&buffers, decoder),
                // SAFETY: `fields` are those of a class of `this`.
                _ => unsafe { decode_in_two_parts(env, this, fields, &buffers, decoder) },
            }
        })
    })
}

fn decode_buffered(buffers: &DirectBufferPair, decoder: Decoder) -> Result<usize, JvmError> {
    let (input, mut output) = (buffers.get_input()?, buffers.get_output()?);
    match input.read_into(&mut output, |input, output| {
        decoder.decompress(input, output)
    })? {
        Err(BlockError::OutputTooSmall { .. }) => {
            input.read(|input| decode_and_grow(buffers, decoder, input))
        }
        result => result.map_err(convert_error),
    }
}

/// # Safety
///
/// `fields` were looked up in a class of `this`.
#[cold]
unsafe fn decode_in_two_parts(
    env: Env,
    this: Object,
    fields: Fields,
    buffers: &DirectBufferPair,
    decoder: Decoder,
) -> Result<usize, JvmError> {
    // SAFETY: `this` has `fields`, and `fields.remainder` was looked up as a `byte[]`.
    let (array, offset, len) = unsafe {
        (
            Array::from_object(env.get_object_field(this, fields.remainder)),
            env.get_int_field(this, fields.remainder_offset),
            env.get_int_field(this, fields.remainder_len),
        )
    };
    if len as usize > 2 * MAX_BLOCK_LEN {
        return Err(make_limit_error());
    }
    let remainder = ArrayRange::new(env, "userBuf", array, offset, len)?;
    let compressed =
        (buffers.get_input()?).read(|first_part| remainder.to_vec_after(first_part))?;
    let uncompressed_len = decode_and_grow(buffers, decoder, &compressed)?;
    // SAFETY: `this` has `fields`.
    unsafe {
        env.set_int_field(this, fields.remainder_offset, offset + len);
        env.set_int_field(this, fields.remainder_len, 0);
    }
    Ok(uncompressed_len)
}

/// Decodes into native memory first, so that only a valid block makes Java's buffers grow.
#[cold]
fn decode_and_grow(
    buffers: &DirectBufferPair,
    decoder: Decoder,
    compressed: &[u8],
) -> Result<usize, JvmError> {
    let uncompressed = decoder
        .decompress_to_vec(compressed, buffers.get_output()?.len(), MAX_BLOCK_LEN)
        .map_err(convert_error)?;
    let buffer_size = uncompressed.len().max(compressed.len()).next_power_of_two();
    buffers.replace_buffers(buffer_size, &uncompressed)?;
    Ok(uncompressed.len())
}

fn convert_error(error: BlockError) -> JvmError {
    match error {
        BlockError::OutOfMemory { .. } => error.into(),
        BlockError::OutputTooSmall { .. } => make_limit_error(),
        _ => JvmError::Io(format!("corrupt LZO block: {error}")),
    }
}

fn make_limit_error() -> JvmError {
    JvmError::Io(format!(
        "corrupt or oversized LZO block: it exceeds the limit of {MAX_BLOCK_LEN} bytes"
    ))
}
