//! The natives of `LoaderNatives2`.

use hadoop_lzo::block::Tier;
use hadoop_lzo::jvm::sys::jboolean;
use hadoop_lzo::jvm::{self, Class, Env, Object, jni_mangle, run_native};

#[jni_mangle("com.hadoop.compression.internal.loader.LoaderNatives2")]
pub fn get_version<'call>(env: Env<'call>, _: Class) -> Object<'call> {
    run_native(env, || Ok(env.new_string(env!("CARGO_PKG_VERSION"))?))
}

#[jni_mangle("com.hadoop.compression.internal.loader.LoaderNatives2")]
pub fn get_cpu_tier<'call>(env: Env<'call>, _: Class) -> Object<'call> {
    run_native(env, || Ok(env.new_string(Tier::current().name())?))
}

#[jni_mangle("com.hadoop.compression.internal.loader.LoaderNatives2")]
pub fn set_pinning_allowed(_: Env, _: Class, is_allowed: jboolean) {
    jvm::set_pinning_allowed(is_allowed);
}
