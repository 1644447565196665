//! The JNI edge that all our libraries share. Not a stable interface.
//!
//! It is built on the bare function table. The `jni` crate's wrappers resolve classes through the
//! thread's context class loader, recurse when that throws, and keep thread-locals and global
//! references that outlive a class loader. [`Env`] has every JNI call that we make.

mod array;
mod buffer;
mod buffer_pair;
mod env;
mod error;
mod field_cache;
mod reference;
pub mod snappy_java;

pub use array::{Access, ArrayRange, set_pinning_allowed};
pub use buffer::BufferRange;
pub use buffer_pair::{BufferPairFields, DirectBufferPair};
pub use env::{Env, JniError};
pub use error::{JvmError, NativeResult, SNAPPY_BUFFER_ADVICE, run_native};
pub use field_cache::FieldCache;
pub use jni_macros::jni_mangle;
pub use jni_sys as sys;
pub use reference::{
    Array, ArrayElement, ByteBuffer, Class, GlobalClass, IntField, Method, Object, ObjectField,
};
