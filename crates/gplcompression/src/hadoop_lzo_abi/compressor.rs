//! hadoop-lzo's `LzoCompressor`.

use hadoop_lzo::block::Encoder;
use hadoop_lzo::format::lzop::LIBRARY_VERSION;
use hadoop_lzo::jvm::sys::jint;
use hadoop_lzo::jvm::{
    BufferPairFields, Class, DirectBufferPair, Env, FieldCache, IntField, Object, jni_mangle,
    run_native,
};

/// The buffers and the compression level.
pub(super) static FIELDS: FieldCache<(BufferPairFields, IntField)> = FieldCache::new();

#[jni_mangle("com.hadoop.compression.lzo.LzoCompressor", "initIDs")]
pub fn init_ids(env: Env, class: Class) {
    run_native(env, || {
        let buffers = BufferPairFields::for_compressor(env, class, BufferPairFields::BYTE_BUFFER)?;
        let level = env.get_int_field_id(class, c"lzoCompressionLevel")?;
        FIELDS.register(env, class, (buffers, level))
    });
}

#[jni_mangle("com.hadoop.compression.lzo.LzoCompressor")]
pub fn get_lzo_library_version() -> jint {
    LIBRARY_VERSION.into()
}

/// Only validates the strategy: the level's field may not be set yet.
#[jni_mangle("com.hadoop.compression.lzo.LzoCompressor")]
pub fn init(env: Env, _: Object, strategy: jint) {
    run_native(env, || {
        Encoder::from_strategy(strategy, Encoder::UNSET_LEVEL)?;
        Ok(())
    });
}

#[jni_mangle("com.hadoop.compression.lzo.LzoCompressor")]
pub fn compress_bytes_direct(env: Env, this: Object, strategy: jint) -> jint {
    run_native(env, || {
        let (buffer_fields, level_field) = FIELDS.get(env, this)?;
        // SAFETY: `FIELDS.get` returned the field IDs of a class of `this`.
        let (buffers, level) = unsafe {
            (
                DirectBufferPair::new(env, this, buffer_fields),
                env.get_int_field(this, level_field),
            )
        };
        let encoder = Encoder::from_strategy(strategy, level)?;
        buffers.compress(
            |uncompressed_len| encoder.max_packed_len(uncompressed_len),
            |input, output| encoder.compress(input, output),
        )
    })
}
