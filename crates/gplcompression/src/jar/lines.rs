//! The natives of `TextNatives2`.

use hadoop_lzo::format::Container;
use hadoop_lzo::jvm::sys::{jbyte, jint};
use hadoop_lzo::jvm::{Access, Array, ArrayRange, Class, Env, jni_mangle, run_native};

/// A copy of this many bytes stays in the L1 cache.
const CHUNK_LEN: usize = 16 << 10;

#[jni_mangle("com.hadoop.compression.text.TextNatives2")]
pub fn find_either_byte(
    env: Env,
    _: Class,
    text: Array<u8>,
    offset: jint,
    len: jint,
    first_byte: jbyte,
    second_byte: jbyte,
    positions_array: Array<jint>,
) -> jint {
    run_native(env, || {
        let positions_array = ArrayRange::whole(env, "positions", positions_array)?;
        let mut text = ArrayRange::new(env, "text", text, offset, len)?;
        let mut positions = Vec::with_capacity(positions_array.len().min(text.len()));
        let mut chunk_offset = offset;
        while !text.is_empty() && positions.len() < positions_array.len() {
            let chunk = text.take(CHUNK_LEN);
            let remaining_count = positions_array.len() - positions.len();
            chunk.read(Access::select(true, CHUNK_LEN), |chunk| {
                let matches = memchr::memchr2_iter(first_byte as u8, second_byte as u8, chunk);
                positions.extend(
                    matches
                        .take(remaining_count)
                        .map(|index| chunk_offset + index as jint),
                );
            })?;
            chunk_offset += chunk.len() as jint;
            text = text.skip(CHUNK_LEN);
        }
        positions_array.copy_from(&positions)?;
        Ok(positions.len() as jint)
    })
}

#[jni_mangle("com.hadoop.compression.text.TextNatives2")]
pub fn find_magic_number(env: Env, _: Class, prefix: Array<u8>) -> jint {
    run_native(env, || {
        let prefix = ArrayRange::whole(env, "prefix", prefix)?.take(CHUNK_LEN);
        let container = prefix.read(Access::select(true, CHUNK_LEN), Container::from_magic)?;
        Ok(match container {
            None => 0,
            Some(Container::Lzop) => 1,
            Some(_) => 2,
        })
    })
}
