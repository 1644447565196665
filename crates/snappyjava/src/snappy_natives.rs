//! Exports the natives of `SnappyNative` under their JNI names.

use std::ffi::c_void;

use hadoop_lzo::jvm::snappy_java::{addresses, natives, release_array_classes};
use hadoop_lzo::jvm::sys::{JavaVM, jboolean, jint, jlong};
use hadoop_lzo::jvm::{ByteBuffer, Env, Object};

/// Each row is `"method name and mangled descriptor" => function(parameters) -> result`.
macro_rules! export {
    ($($symbol:literal => $module:ident::$function:ident($($name:ident: $type:ty),*) -> $result:ty;)+) => {$(
        const _: () = {
            #[unsafe(export_name = concat!("Java_org_xerial_snappy_SnappyNative_", $symbol))]
            extern "system" fn call_native<'call>(env: Env<'call>, this: Object<'call>, $($name: $type),*) -> $result {
                $module::$function(env, this, $($name),*)
            }
        };
    )+};
}

export! {
    "rawCompress__Ljava_lang_Object_2IILjava_lang_Object_2I" =>
        natives::compress(input: Object<'call>, offset: jint, len: jint, output: Object<'call>, output_offset: jint) -> jint;
    "rawCompress__Ljava_nio_ByteBuffer_2IILjava_nio_ByteBuffer_2I" =>
        natives::compress(input: ByteBuffer<'call>, offset: jint, len: jint, output: ByteBuffer<'call>, output_offset: jint) -> jint;
    "rawCompress__JJJ" =>
        addresses::compress_address(address: jlong, len: jlong, output_address: jlong) -> jlong;
    "rawUncompress__Ljava_lang_Object_2IILjava_lang_Object_2I" =>
        natives::decompress(input: Object<'call>, offset: jint, len: jint, output: Object<'call>, output_offset: jint) -> jint;
    "rawUncompress__Ljava_nio_ByteBuffer_2IILjava_nio_ByteBuffer_2I" =>
        natives::decompress(input: ByteBuffer<'call>, offset: jint, len: jint, output: ByteBuffer<'call>, output_offset: jint) -> jint;
    "rawUncompress__JJJ" =>
        addresses::decompress_address(address: jlong, len: jlong, output_address: jlong) -> jlong;
    "uncompressedLength__Ljava_lang_Object_2II" =>
        natives::get_uncompressed_len(input: Object<'call>, offset: jint, len: jint) -> jint;
    "uncompressedLength__Ljava_nio_ByteBuffer_2II" =>
        natives::get_uncompressed_len(input: ByteBuffer<'call>, offset: jint, len: jint) -> jint;
    "uncompressedLength__JJ" =>
        addresses::get_address_uncompressed_len(address: jlong, len: jlong) -> jlong;
    "isValidCompressedBuffer__Ljava_lang_Object_2II" =>
        natives::is_valid(input: Object<'call>, offset: jint, len: jint) -> jboolean;
    "isValidCompressedBuffer__Ljava_nio_ByteBuffer_2II" =>
        natives::is_valid(input: ByteBuffer<'call>, offset: jint, len: jint) -> jboolean;
    "isValidCompressedBuffer__JJJ" =>
        addresses::is_valid_address(address: jlong, offset: jlong, len: jlong) -> jboolean;
    "arrayCopy" =>
        natives::copy_array(input: Object<'call>, offset: jint, len: jint, output: Object<'call>, output_offset: jint) -> ();
    "maxCompressedLength" => natives::get_max_compressed_len(uncompressed_len: jint) -> jint;
    "nativeLibraryVersion" => natives::get_library_version() -> Object<'call>;
}

/// # Safety
///
/// `vm` is the JVM that loaded this library.
#[unsafe(no_mangle)]
unsafe extern "system" fn JNI_OnUnload(vm: *mut JavaVM, _: *mut c_void) {
    // SAFETY: the JVM passed `vm`, and `env` is dropped before this returns.
    if let Some(env) = unsafe { Env::from_vm(vm) } {
        release_array_classes(env);
    }
}
