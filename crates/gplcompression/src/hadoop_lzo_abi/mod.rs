//! The eight natives that an unchanged hadoop-lzo jar calls, in releases 0.4.15 to 0.4.21.

mod compressor;
mod decompressor;

use std::ffi::c_void;

use hadoop_lzo::jvm::Env;
use hadoop_lzo::jvm::sys::JavaVM;

/// Frees the field IDs of the class loader that is being unloaded.
///
/// # Safety
///
/// `vm` is the JVM that loaded this library.
#[unsafe(no_mangle)]
unsafe extern "system" fn JNI_OnUnload(vm: *mut JavaVM, _: *mut c_void) {
    // SAFETY: the JVM passed `vm`, and `env` is dropped before this returns.
    if let Some(env) = unsafe { Env::from_vm(vm) } {
        compressor::FIELDS.remove_unloaded(env);
        decompressor::FIELDS.remove_unloaded(env);
        hadoop_lzo::jvm::snappy_java::release_array_classes(env);
    }
}
