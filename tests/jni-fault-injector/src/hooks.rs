//! The fallible JNI functions, each with the failure that the JNI specification allows it.

use std::ffi::{c_char, c_void};
use std::mem::{MaybeUninit, offset_of};
use std::ptr::{self, null_mut};

use jni_sys::*;

use crate::caller::is_called_by_product;
use crate::with_injection;

/// Records a call, and returns whether it must fail.
fn record_call(name: &'static str) -> bool {
    is_called_by_product()
        && with_injection(|injection| {
            injection.calls.push(name);
            injection.calls.len() as jint - 1 == injection.failure_index
        })
}

/// Each row is `name(parameters) -> type = result on failure, whether an exception is pending`.
macro_rules! define_hooks {
    ($($name:ident($($parameter:ident: $type:ty),*) -> $result:ty = $failure:expr, $throws:expr;)*) => {
        $(
            #[expect(non_snake_case, reason = "named after the JNI function")]
            unsafe extern "system" fn $name(env: *mut JNIEnv, $($parameter: $type),*) -> $result {
                let (table, exception) =
                    with_injection(|injection| (injection.original_table, injection.exception));
                if !record_call(stringify!($name)) {
                    // SAFETY: forwards the caller's arguments to the function that it asked for.
                    return unsafe { ((*table).v1_6.$name)(env, $($parameter),*) };
                }
                if $throws {
                    // SAFETY: `env` is this thread's, and `exception` is a global reference.
                    unsafe { ((*table).v1_6.Throw)(env, exception) };
                }
                $failure
            }
        )*

        /// Copies the function table of `env`, and replaces the fallible functions.
        ///
        /// # Safety
        ///
        /// `env` must be the calling thread's environment.
        pub unsafe fn create_table(env: *mut JNIEnv) -> Box<JNINativeInterface_> {
            let mut table = Box::new(MaybeUninit::<JNINativeInterface_>::zeroed());
            // SAFETY: `*env` is readable, and `table` writable, for `get_table_len` bytes. The
            // table is a union of all versions, so the bytes beyond that length may stay zero.
            unsafe {
                let table_len = get_table_len(((**env).v1_1.GetVersion)(env));
                ptr::copy_nonoverlapping((*env).cast::<u8>(), table.as_mut_ptr().cast(), table_len);
                let mut table = table.assume_init();
                $(table.v1_6.$name = $name;)*
                table
            }
        }
    };
}

/// The size in bytes of the function table of a JVM with this JNI version.
fn get_table_len(version: jint) -> usize {
    match version {
        ..JNI_VERSION_9 => offset_of!(JNINativeInterface_, v24.GetModule),
        JNI_VERSION_9..JNI_VERSION_19 => offset_of!(JNINativeInterface_, v24.IsVirtualThread),
        JNI_VERSION_19..JNI_VERSION_24 => {
            offset_of!(JNINativeInterface_, v24.GetStringUTFLengthAsLong)
        }
        _ => size_of::<JNINativeInterface_>(),
    }
}

type Text = *const c_char;
type Arguments = *const jvalue;

define_hooks! {
    FindClass(name: Text) -> jclass = null_mut(), true;
    GetFieldID(class: jclass, name: Text, signature: Text) -> jfieldID = null_mut(), true;
    GetStaticFieldID(class: jclass, name: Text, signature: Text) -> jfieldID = null_mut(), true;
    GetMethodID(class: jclass, name: Text, signature: Text) -> jmethodID = null_mut(), true;
    GetStaticMethodID(class: jclass, name: Text, signature: Text) -> jmethodID = null_mut(), true;
    ThrowNew(class: jclass, message: Text) -> jint = JNI_ERR, true;
    RegisterNatives(class: jclass, methods: *const JNINativeMethod, count: jint) -> jint = JNI_ERR, true;
    PushLocalFrame(capacity: jint) -> jint = JNI_ENOMEM, true;
    EnsureLocalCapacity(capacity: jint) -> jint = JNI_ENOMEM, true;
    NewGlobalRef(object: jobject) -> jobject = null_mut(), false;
    NewWeakGlobalRef(object: jobject) -> jweak = null_mut(), true;
    NewObjectA(class: jclass, id: jmethodID, values: Arguments) -> jobject = null_mut(), true;
    NewStringUTF(text: Text) -> jstring = null_mut(), true;
    NewByteArray(len: jsize) -> jbyteArray = null_mut(), true;
    NewIntArray(len: jsize) -> jintArray = null_mut(), true;
    NewLongArray(len: jsize) -> jlongArray = null_mut(), true;
    NewDirectByteBuffer(address: *mut c_void, capacity: jlong) -> jobject = null_mut(), true;
    GetDirectBufferAddress(buffer: jobject) -> *mut c_void = null_mut(), false;
    GetDirectBufferCapacity(buffer: jobject) -> jlong = -1, false;
    GetPrimitiveArrayCritical(array: jarray, is_copy: *mut jboolean) -> *mut c_void = null_mut(), false;
    CallVoidMethodA(object: jobject, id: jmethodID, values: Arguments) -> () = (), true;
    CallBooleanMethodA(object: jobject, id: jmethodID, values: Arguments) -> jboolean = JNI_FALSE, true;
    CallIntMethodA(object: jobject, id: jmethodID, values: Arguments) -> jint = 0, true;
    CallLongMethodA(object: jobject, id: jmethodID, values: Arguments) -> jlong = 0, true;
    CallObjectMethodA(object: jobject, id: jmethodID, values: Arguments) -> jobject = null_mut(), true;
    CallStaticObjectMethodA(class: jclass, id: jmethodID, values: Arguments) -> jobject = null_mut(), true;
    GetByteArrayRegion(array: jarray, start: jsize, len: jsize, output: *mut jbyte) -> () = (), true;
    GetIntArrayRegion(array: jarray, start: jsize, len: jsize, output: *mut jint) -> () = (), true;
    GetLongArrayRegion(array: jarray, start: jsize, len: jsize, output: *mut jlong) -> () = (), true;
    SetByteArrayRegion(array: jarray, start: jsize, len: jsize, input: *const jbyte) -> () = (), true;
    SetIntArrayRegion(array: jarray, start: jsize, len: jsize, input: *const jint) -> () = (), true;
    SetLongArrayRegion(array: jarray, start: jsize, len: jsize, input: *const jlong) -> () = (), true;
}
