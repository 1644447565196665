//! The natives of `SparkNatives2`.

use hadoop_lzo::block::statistics;
use hadoop_lzo::jvm::sys::{jboolean, jint, jlong};
use hadoop_lzo::jvm::{Class, Env, Object, jni_mangle, run_native, snappy_java};

use super::convert::make_argument_error;

#[jni_mangle("com.hadoop.compression.spark.SparkNatives2")]
pub fn bind_snappy_java(env: Env, _: Class, natives_class: Object, level: jint) {
    // SAFETY: `SnappyJavaBinding` passes the class `SnappyNative` as `natives_class`, after giving
    // it a reference to the class loader of this library.
    run_native(env, || unsafe {
        snappy_java::bind_natives(env, natives_class, level)
    });
}

#[jni_mangle("com.hadoop.compression.spark.SparkNatives2")]
pub fn set_counting_enabled(_: Env, _: Class, is_enabled: jboolean) {
    statistics::set_enabled(is_enabled);
}

#[jni_mangle("com.hadoop.compression.spark.SparkNatives2")]
pub fn get_byte_count(env: Env, _: Class, index: jint) -> jlong {
    run_native(env, || {
        let count = usize::try_from(index)
            .ok()
            .and_then(statistics::get_byte_count);
        Ok(count.ok_or_else(|| make_argument_error("index", index))? as jlong)
    })
}
