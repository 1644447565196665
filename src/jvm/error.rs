//! Turns errors and panics into Java exceptions.

use std::any::Any;
use std::ffi::CStr;
use std::panic::{AssertUnwindSafe, catch_unwind};

use jni_sys::{jint, jlong};

use super::env::{Env, JniError};
use super::reference::{Array, ArrayElement, ByteBuffer, Object};
use crate::block::{BlockError, StrategyError};
use crate::pool::AllocationError;

/// What to do about a block that does not fit a buffer of Hadoop's own Snappy classes.
pub const SNAPPY_BUFFER_ADVICE: &str = "the data is corrupt, or its block is larger than the \
    reader's buffer; in Hadoop, raise io.compression.codec.snappy.buffersize, or list \
    com.hadoop.compression.snappy.FastSnappyCodec in io.compression.codecs";

const OUT_OF_MEMORY_ERROR: &CStr = c"java/lang/OutOfMemoryError";

/// Why a native fails. Each variant stands for one class of exception.
#[derive(Debug, thiserror::Error)]
pub enum JvmError {
    /// An exception of the jar that declares the native.
    #[error("{message}")]
    Custom {
        /// The internal name of its class.
        class_name: &'static CStr,
        /// Its message.
        message: String,
    },
    /// `IOException`.
    #[error("{0}")]
    Io(String),
    /// `NullPointerException`, with the name of the parameter.
    #[error("{0} is null")]
    Null(&'static str),
    /// `ArrayIndexOutOfBoundsException`.
    #[error("offset {offset} and length {len} are outside {name}, whose capacity is {capacity}")]
    #[allow(missing_docs, reason = "the message describes the fields")]
    OutOfBounds {
        name: &'static str,
        offset: jint,
        len: jint,
        capacity: usize,
    },
    /// `IllegalArgumentException`.
    #[error("{0}")]
    IllegalArgument(String),
    /// `IllegalArgumentException`, with the name of the parameter.
    #[error("{0} is not a direct buffer")]
    NotDirect(&'static str),
    /// `OutOfMemoryError`, with the size of the allocation.
    #[error("cannot allocate {0} bytes of native memory")]
    OutOfMemory(usize),
    /// The exception that the JVM has thrown, or else `OutOfMemoryError`.
    #[error(transparent)]
    Jni(#[from] JniError),
}

impl JvmError {
    fn from_panic(payload: &(dyn Any + Send)) -> Self {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or(payload.downcast_ref::<&str>().copied());
        Self::Io(format!(
            "internal error in hadoop-lzo-rs: {}",
            text.unwrap_or("panic")
        ))
    }

    fn class_name(&self) -> &'static CStr {
        match self {
            Self::Custom { class_name, .. } => class_name,
            Self::Io(_) => c"java/io/IOException",
            Self::Null(_) => c"java/lang/NullPointerException",
            Self::OutOfBounds { .. } => c"java/lang/ArrayIndexOutOfBoundsException",
            Self::IllegalArgument(_) | Self::NotDirect(_) => c"java/lang/IllegalArgumentException",
            Self::OutOfMemory(_) | Self::Jni(_) => OUT_OF_MEMORY_ERROR,
        }
    }

    /// Checks that `len` elements at `offset` lie within the parameter `name`, and returns both.
    #[inline]
    pub(super) fn check_range(
        name: &'static str,
        offset: jint,
        len: jint,
        capacity: usize,
    ) -> Result<(usize, usize), Self> {
        match (usize::try_from(offset), usize::try_from(len)) {
            (Ok(start), Ok(len)) if start + len <= capacity => Ok((start, len)),
            _ => Err(Self::OutOfBounds {
                name,
                offset,
                len,
                capacity,
            }),
        }
    }
}

impl From<BlockError> for JvmError {
    fn from(error: BlockError) -> Self {
        match error {
            BlockError::OutOfMemory { len } => Self::OutOfMemory(len),
            _ => Self::Io(error.to_string()),
        }
    }
}

impl From<AllocationError> for JvmError {
    fn from(AllocationError { len }: AllocationError) -> Self {
        Self::OutOfMemory(len)
    }
}

impl From<StrategyError> for JvmError {
    fn from(error: StrategyError) -> Self {
        Self::Io(error.to_string())
    }
}

/// The return type of a native.
pub trait NativeResult {
    /// What a failed call returns beside its exception. No successful call returns this length.
    const FAILURE: Self;
}

impl NativeResult for () {
    const FAILURE: Self = ();
}

impl NativeResult for bool {
    const FAILURE: Self = false;
}

impl NativeResult for jint {
    const FAILURE: Self = Self::MIN;
}

impl NativeResult for jlong {
    const FAILURE: Self = Self::MIN;
}

impl NativeResult for Object<'_> {
    const FAILURE: Self = Object::NULL;
}

impl NativeResult for ByteBuffer<'_> {
    const FAILURE: Self = Self(Object::NULL);
}

impl<T: ArrayElement> NativeResult for Array<'_, T> {
    // SAFETY: null is a valid reference of every array type.
    const FAILURE: Self = unsafe { Self::from_object(Object::NULL) };
}

/// Runs the body of a native, and turns an error or a panic into a pending exception.
#[inline]
pub fn run_native<T: NativeResult>(env: Env, body: impl FnOnce() -> Result<T, JvmError>) -> T {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(value)) => return value,
        Ok(Err(error)) => throw(env, &error),
        Err(payload) => throw(env, &JvmError::from_panic(&*payload)),
    }
    T::FAILURE
}

/// An exception that is already pending is the cause of `error`, and stays.
#[cold]
fn throw(env: Env, error: &JvmError) {
    if env.has_exception() {
        return;
    }
    let message = error.to_string();
    // A failed throw normally leaves its own exception, such as `StackOverflowError`. If both
    // attempts fail without one, the caller still receives `NativeResult::FAILURE`.
    for class_name in [error.class_name(), OUT_OF_MEMORY_ERROR] {
        if env.throw_new(class_name, &message).is_ok() || env.has_exception() {
            return;
        }
    }
}
