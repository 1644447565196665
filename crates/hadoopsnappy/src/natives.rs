//! The exported functions.

use std::ffi::c_void;

use hadoop_lzo::block::{BlockError, snappy};
use hadoop_lzo::jvm::sys::{JavaVM, jint};
use hadoop_lzo::jvm::{
    BufferPairFields, Class, DirectBufferPair, Env, FieldCache, JvmError, Object,
    SNAPPY_BUFFER_ADVICE, jni_mangle, run_native,
};

static COMPRESSOR_FIELDS: FieldCache<BufferPairFields> = FieldCache::new();
static DECOMPRESSOR_FIELDS: FieldCache<BufferPairFields> = FieldCache::new();

#[jni_mangle("org.apache.hadoop.io.compress.snappy.SnappyCompressor", "initIDs")]
pub fn init_compressor_ids(env: Env, class: Class) {
    run_native(env, || {
        let fields = BufferPairFields::for_compressor(env, class, BufferPairFields::BUFFER)?;
        COMPRESSOR_FIELDS.register(env, class, fields)
    });
}

#[jni_mangle("org.apache.hadoop.io.compress.snappy.SnappyDecompressor", "initIDs")]
pub fn init_decompressor_ids(env: Env, class: Class) {
    run_native(env, || {
        DECOMPRESSOR_FIELDS.register(env, class, BufferPairFields::for_decompressor(env, class)?)
    });
}

#[jni_mangle("org.apache.hadoop.io.compress.snappy.SnappyCompressor")]
pub fn compress_bytes_direct(env: Env, this: Object) -> jint {
    run_native(env, || {
        get_buffers(env, this, &COMPRESSOR_FIELDS)?
            .compress(snappy::max_packed_len, snappy::compress)
    })
}

#[jni_mangle("org.apache.hadoop.io.compress.snappy.SnappyDecompressor")]
pub fn decompress_bytes_direct(env: Env, this: Object) -> jint {
    run_native(env, || {
        let buffers = get_buffers(env, this, &DECOMPRESSOR_FIELDS)?;
        buffers.decompress(|| {
            let (input, mut output) = (buffers.get_input()?, buffers.get_output()?);
            (input.read_into(&mut output, snappy::decompress)?).map_err(convert_error)
        })
    })
}

/// Frees the field IDs of the class loader that is being unloaded.
///
/// # Safety
///
/// `vm` is the JVM that loaded this library.
#[unsafe(no_mangle)]
unsafe extern "system" fn JNI_OnUnload(vm: *mut JavaVM, _: *mut c_void) {
    // SAFETY: the JVM passed `vm`, and `env` is dropped before this returns.
    if let Some(env) = unsafe { Env::from_vm(vm) } {
        COMPRESSOR_FIELDS.remove_unloaded(env);
        DECOMPRESSOR_FIELDS.remove_unloaded(env);
    }
}

fn get_buffers<'call>(
    env: Env<'call>,
    this: Object<'call>,
    cache: &FieldCache<BufferPairFields>,
) -> Result<DirectBufferPair<'call>, JvmError> {
    let fields = cache.get(env, this)?;
    // SAFETY: `cache.get` returned the field IDs of a class of `this`.
    Ok(unsafe { DirectBufferPair::new(env, this, fields) })
}

fn convert_error(error: BlockError) -> JvmError {
    match error {
        BlockError::OutOfMemory { .. } => error.into(),
        BlockError::OutputTooSmall { .. } | BlockError::Truncated { .. } => {
            JvmError::Io(format!("Snappy block: {error}; {}", SNAPPY_BUFFER_ADVICE))
        }
        _ => JvmError::Io(format!("corrupt Snappy block: {error}")),
    }
}
