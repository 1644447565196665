//! The natives of the test class `FaultInjector`. Never shipped.
//!
//! `start` gives the calling thread a copy of its JNI function table, in which every fallible
//! function is a hook. The hooks record the calls that our libraries make, and fail one of them.

mod caller;
mod hooks;

use std::cell::RefCell;
use std::ffi::CString;

use jni_sys::{JNIEnv, JNINativeInterface_, jclass, jint, jstring, jthrowable};

/// The state of a thread between `start` and `stop`.
struct Injection {
    original_table: *const JNINativeInterface_,
    /// Owns the table that the thread's `JNIEnv` points to.
    _hooked_table: Box<JNINativeInterface_>,
    /// Index in `calls` of the call that fails.
    failure_index: jint,
    /// Global reference to the exception that the failing call leaves pending.
    exception: jthrowable,
    calls: Vec<&'static str>,
}

thread_local! {
    static INJECTION: RefCell<Option<Injection>> = const { RefCell::new(None) };
}

/// Borrows the thread's state. `callback` must not call the JVM, which may enter a hook.
fn with_injection<T>(callback: impl FnOnce(&mut Injection) -> T) -> T {
    INJECTION.with_borrow_mut(|injection| callback(injection.as_mut().expect("no call of start")))
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_com_hadoop_compression_jvm_FaultInjector_start(
    env: *mut JNIEnv,
    _: jclass,
    failure_index: jint,
    exception: jthrowable,
) {
    // SAFETY: `env` is this thread's environment, whose first word is the writable table pointer.
    // `INJECTION` keeps `hooked_table` alive until `stop` restores `original_table`.
    unsafe {
        let original_table = *env;
        let exception = ((*original_table).v1_1.NewGlobalRef)(env, exception);
        let hooked_table = hooks::create_table(env);
        *env = &raw const *hooked_table;
        INJECTION.set(Some(Injection {
            original_table,
            _hooked_table: hooked_table,
            failure_index,
            exception,
            calls: Vec::new(),
        }));
    }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_com_hadoop_compression_jvm_FaultInjector_stop(
    env: *mut JNIEnv,
    _: jclass,
) -> jstring {
    let injection = INJECTION.take().expect("no call of start");
    let calls = CString::new(injection.calls.join(" ")).expect("a function name contains NUL");
    // SAFETY: `env` is the environment that `start` changed, `exception` is its global reference,
    // and `calls` is NUL-terminated ASCII.
    unsafe {
        *env = injection.original_table;
        ((**env).v1_1.DeleteGlobalRef)(env, injection.exception);
        ((**env).v1_1.NewStringUTF)(env, calls.as_ptr())
    }
}
