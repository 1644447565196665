//! Replaces the natives of a loaded `SnappyNative` class.

use std::ffi::CStr;

use jni_sys::{JNINativeMethod, jint};

use super::{addresses, codec, natives};
use crate::jvm::{ByteBuffer, Class, Env, JvmError, Object};

const ARRAY_TRANSFORM: &CStr = c"(Ljava/lang/Object;IILjava/lang/Object;I)I";
const BUFFER_TRANSFORM: &CStr = c"(Ljava/nio/ByteBuffer;IILjava/nio/ByteBuffer;I)I";

macro_rules! list_methods {
    ($($name:literal, $descriptor:expr => $function:expr;)+) => {
        [$(JNINativeMethod {
            name: $name.as_ptr().cast_mut(),
            signature: $descriptor.as_ptr().cast_mut(),
            fnPtr: ($function as *const ()).cast_mut().cast(),
        }),+]
    };
}

/// Binds the natives of `class`, and makes them compress at `level`, from 1 to 9.
///
/// # Safety
///
/// `class` is null or the class `SnappyNative`, and this library stays loaded for as long as that
/// class does, even if this function fails.
pub unsafe fn bind_natives(env: Env, class: Object, level: jint) -> Result<(), JvmError> {
    if class.is_null() {
        return Err(JvmError::Null("nativesClass"));
    }
    let Ok(level @ 1..=9) = u8::try_from(level) else {
        return Err(JvmError::IllegalArgument(format!(
            "the Snappy level {level} is not from 1 to 9"
        )));
    };
    codec::set_level(level);
    let methods = list_methods! {
        c"rawCompress", ARRAY_TRANSFORM => natives::compress::<Object>;
        c"rawCompress", BUFFER_TRANSFORM => natives::compress::<ByteBuffer>;
        c"rawCompress", c"(JJJ)J" => addresses::compress_address;
        c"rawUncompress", ARRAY_TRANSFORM => natives::decompress::<Object>;
        c"rawUncompress", BUFFER_TRANSFORM => natives::decompress::<ByteBuffer>;
        c"rawUncompress", c"(JJJ)J" => addresses::decompress_address;
        c"uncompressedLength", c"(Ljava/lang/Object;II)I" => natives::get_uncompressed_len::<Object>;
        c"uncompressedLength", c"(Ljava/nio/ByteBuffer;II)I" => natives::get_uncompressed_len::<ByteBuffer>;
        c"uncompressedLength", c"(JJ)J" => addresses::get_address_uncompressed_len;
        c"isValidCompressedBuffer", c"(Ljava/lang/Object;II)Z" => natives::is_valid::<Object>;
        c"isValidCompressedBuffer", c"(Ljava/nio/ByteBuffer;II)Z" => natives::is_valid::<ByteBuffer>;
        c"isValidCompressedBuffer", c"(JJJ)Z" => addresses::is_valid_address;
        c"arrayCopy", c"(Ljava/lang/Object;IILjava/lang/Object;I)V" => natives::copy_array;
        c"maxCompressedLength", c"(I)I" => natives::get_max_compressed_len;
        // Last, so that the version names this library only if all others are bound.
        c"nativeLibraryVersion", c"()Ljava/lang/String;" => natives::get_library_version;
    };
    // SAFETY: each function of `methods` matches its descriptor, and the caller keeps it mapped.
    Ok(unsafe { env.register_natives(Class(class), &methods) }?)
}
