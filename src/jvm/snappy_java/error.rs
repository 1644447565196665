//! Fails as snappy-java's own library does, since callers match on its messages.

use crate::block::BlockError;
use crate::jvm::{Env, JvmError, NativeResult, Object, SNAPPY_BUFFER_ADVICE, run_native};
use jni_sys::jvalue;

/// The values of `SnappyErrorCode`.
#[derive(Clone, Copy)]
pub enum ErrorCode {
    ParsingError = 2,
    NotADirectBuffer = 3,
    /// Also stands for a null address.
    OutOfMemory = 4,
    FailedToUncompress = 5,
}

pub enum NativeError {
    /// An error that the stock library reports too.
    Stock(ErrorCode),
    /// One where the stock library would access memory out of bounds, or says too little.
    Other(JvmError),
}

impl NativeError {
    /// `fills_buffer` tells that the input is a whole direct buffer, as when Hadoop has truncated
    /// a block to its buffer size.
    pub fn from_decoder(error: BlockError, fills_buffer: bool) -> Self {
        match (&error, fills_buffer) {
            (BlockError::OutputTooSmall { .. }, _) | (BlockError::Truncated { .. }, true) => {
                Self::Other(JvmError::Io(format!(
                    "FAILED_TO_UNCOMPRESS(5): {error}; {SNAPPY_BUFFER_ADVICE}"
                )))
            }
            (BlockError::OutOfMemory { .. }, _) => error.into(),
            _ => ErrorCode::FailedToUncompress.into(),
        }
    }
}

impl From<ErrorCode> for NativeError {
    fn from(code: ErrorCode) -> Self {
        Self::Stock(code)
    }
}

impl From<JvmError> for NativeError {
    fn from(error: JvmError) -> Self {
        match error {
            JvmError::NotDirect(_) => ErrorCode::NotADirectBuffer.into(),
            _ => Self::Other(error),
        }
    }
}

impl From<BlockError> for NativeError {
    fn from(error: BlockError) -> Self {
        Self::Other(error.into())
    }
}

/// Runs the body of a native of `this`, a `SnappyNative`.
#[inline]
pub fn run_snappy_native<T: NativeResult>(
    env: Env,
    this: Object,
    body: impl FnOnce() -> Result<T, NativeError>,
) -> T {
    run_native(env, || {
        body().or_else(|error| match error {
            NativeError::Stock(code) => Err(throw_error(env, this, code)?),
            NativeError::Other(error) => Err(error),
        })
    })
}

/// Calls `throw_error`, whose exception makes this fail. Returns the error to throw if it did not.
#[cold]
fn throw_error(env: Env, this: Object, code: ErrorCode) -> Result<JvmError, JvmError> {
    let method = env.get_method_id(this, c"throw_error", c"(I)V")?;
    // SAFETY: `method` was looked up for `this`, and takes one `int`.
    unsafe { env.call_void_method(this, method, &[jvalue { i: code as i32 }]) }?;
    Ok(JvmError::Io(format!("SnappyErrorCode {}", code as i32)))
}
