//! Java's `SeekableSource` and `BlockPosition`, for the natives that scan files.

use std::io;

use hadoop_lzo::format::Cursor;
use hadoop_lzo::format::scan::{ScanError, Source};
use hadoop_lzo::jvm::sys::{jint, jlong, jvalue};
use hadoop_lzo::jvm::{Array, ArrayRange, Env, JvmError, Object};

use super::convert::{convert_format_error, make_argument_error};

/// The fields of a `BlockPosition` that denotes no block.
const NO_BLOCK: [jlong; 2] = [-1, 0];

/// A `SeekableSource`.
pub struct JavaSource<'call> {
    env: Env<'call>,
    object: Object<'call>,
}

impl<'call> JavaSource<'call> {
    pub fn new(
        env: Env<'call>,
        name: &'static str,
        object: Object<'call>,
    ) -> Result<Self, JvmError> {
        match object.is_null() {
            true => Err(JvmError::Null(name)),
            false => Ok(Self { env, object }),
        }
    }

    fn call_read(&self, offset: u64, len: jint, bytes: &mut Vec<u8>) -> Result<(), JvmError> {
        let Self { env, object } = *self;
        let method = env.get_method_id(object, c"read", c"(JI)[B")?;
        let arguments = [jvalue { j: offset as jlong }, jvalue { i: len }];
        // SAFETY: `method` was looked up for `object`, takes `arguments` and returns a `byte[]`.
        let array =
            unsafe { Array::from_object(env.call_object_method(object, method, &arguments)?) };
        *bytes = ArrayRange::whole(env, "the result of read", array)?.to_vec_after(bytes)?;
        // SAFETY: `array` is not used again.
        unsafe { env.delete_local(array.as_object()) };
        Ok(())
    }
}

impl Source for JavaSource<'_> {
    /// What Java throws stays pending, and so reaches the caller in place of this error.
    fn read_at(&mut self, offset: u64, len: usize, bytes: &mut Vec<u8>) -> io::Result<()> {
        let len = jint::try_from(len).map_err(io::Error::other)?;
        self.call_read(offset, len, bytes).map_err(io::Error::other)
    }
}

pub fn convert_scan_error(error: ScanError) -> JvmError {
    match error {
        ScanError::Format(error) => convert_format_error(error),
        ScanError::Io(error) => error
            .downcast()
            .unwrap_or_else(|error| JvmError::Io(error.to_string())),
    }
}

pub fn serialize_position(position: Option<Cursor>) -> [jlong; 2] {
    position.map_or(NO_BLOCK, |cursor| {
        cursor.serialize_state().map(|field| field as jlong)
    })
}

pub fn read_position(array: ArrayRange<jlong>) -> Result<Option<Cursor>, JvmError> {
    let mut fields = NO_BLOCK;
    array.copy_to(&mut fields)?;
    if fields == NO_BLOCK {
        return Ok(None);
    }
    let cursor = Cursor::deserialize_state(fields.map(|field| field as u64));
    (cursor.map(Some)).ok_or_else(|| make_argument_error("block position", fields))
}
