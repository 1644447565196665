//! Compressors and decompressors that pass each block in two direct buffers, held in fields.
//! hadoop-lzo and the hadoop-snappy add-on both work this way.

use std::ffi::CStr;

use jni_sys::jint;

use super::buffer::BufferRange;
use super::env::{Env, JniError};
use super::error::JvmError;
use super::reference::{ByteBuffer, Class, IntField, Object, ObjectField};
use crate::block::BlockError;

const UNCOMPRESSED_BUFFER: &CStr = c"uncompressedDirectBuf";
const COMPRESSED_BUFFER: &CStr = c"compressedDirectBuf";

/// The field IDs of one such class.
#[derive(Clone, Copy, Debug)]
pub struct BufferPairFields {
    input: ObjectField,
    input_len: IntField,
    output: ObjectField,
    buffer_size: IntField,
    /// A field of `java.nio.Buffer`.
    limit: IntField,
}

impl BufferPairFields {
    /// The type of the buffer fields in most classes.
    pub const BUFFER: &CStr = c"Ljava/nio/Buffer;";
    /// Their type in hadoop-lzo's compressor.
    pub const BYTE_BUFFER: &CStr = c"Ljava/nio/ByteBuffer;";

    /// Looks up the fields of a compressor whose buffers have the type `signature`.
    pub fn for_compressor(env: Env, class: Class, signature: &CStr) -> Result<Self, JniError> {
        let names = [
            UNCOMPRESSED_BUFFER,
            c"uncompressedDirectBufLen",
            COMPRESSED_BUFFER,
        ];
        Self::look_up(env, class, names, signature)
    }

    /// Looks up the fields of a decompressor.
    pub fn for_decompressor(env: Env, class: Class) -> Result<Self, JniError> {
        let names = [
            COMPRESSED_BUFFER,
            c"compressedDirectBufLen",
            UNCOMPRESSED_BUFFER,
        ];
        Self::look_up(env, class, names, Self::BUFFER)
    }

    fn look_up(
        env: Env,
        class: Class,
        [input, input_len, output]: [&CStr; 3],
        signature: &CStr,
    ) -> Result<Self, JniError> {
        assert!([Self::BUFFER, Self::BYTE_BUFFER].contains(&signature));
        Ok(Self {
            input: env.get_object_field_id(class, input, signature)?,
            input_len: env.get_int_field_id(class, input_len)?,
            output: env.get_object_field_id(class, output, signature)?,
            buffer_size: env.get_int_field_id(class, c"directBufferSize")?,
            limit: env.get_int_field_id(env.find_class(c"java/nio/Buffer")?, c"limit")?,
        })
    }
}

/// The buffers of one object during one call; Java may replace them between calls.
#[derive(Debug)]
pub struct DirectBufferPair<'call> {
    env: Env<'call>,
    owner: Object<'call>,
    fields: BufferPairFields,
    input: ByteBuffer<'call>,
    output: ByteBuffer<'call>,
}

impl<'call> DirectBufferPair<'call> {
    /// # Safety
    ///
    /// `owner` is an instance of the class in which `fields` were looked up.
    #[inline]
    pub unsafe fn new(env: Env<'call>, owner: Object<'call>, fields: BufferPairFields) -> Self {
        // SAFETY: `owner` has both fields, whose types are `Buffer` or `ByteBuffer`.
        let [input, output] = [fields.input, fields.output]
            .map(|field| ByteBuffer(unsafe { env.get_object_field(owner, field) }));
        Self {
            env,
            owner,
            fields,
            input,
            output,
        }
    }

    /// The bytes of the block to process.
    #[inline]
    pub fn get_input(&self) -> Result<BufferRange<'call>, JvmError> {
        // SAFETY: `self.owner` has `self.fields`.
        let len = unsafe { self.env.get_int_field(self.owner, self.fields.input_len) };
        BufferRange::whole(self.env, "the input buffer", self.input)?.into_subrange(0, len)
    }

    /// The first `directBufferSize` bytes of the output buffer.
    #[inline]
    pub fn get_output(&self) -> Result<BufferRange<'call>, JvmError> {
        // SAFETY: `self.owner` has `self.fields`.
        let len = unsafe { self.env.get_int_field(self.owner, self.fields.buffer_size) };
        self.get_whole_output(self.output)?.into_subrange(0, len)
    }

    #[inline]
    fn get_whole_output(&self, buffer: ByteBuffer<'call>) -> Result<BufferRange<'call>, JvmError> {
        BufferRange::whole(self.env, "the output buffer", buffer)
    }

    /// Compresses the block. A caller that bypasses the streams can fill the input buffer with
    /// bytes that expand, and then the output buffer is replaced by one of the size bound.
    #[inline]
    pub fn compress(
        &self,
        compute_bound: impl FnOnce(usize) -> usize,
        compress: impl Fn(&[u8], &mut [u8]) -> Result<usize, BlockError>,
    ) -> Result<jint, JvmError> {
        let input = self.get_input()?;
        let mut output = self.get_whole_output(self.output)?;
        let compressed_len = match input.read_into(&mut output, &compress)? {
            Err(BlockError::OutputTooSmall { .. }) => {
                let larger = self.allocate(compute_bound(input.len()))?;
                // SAFETY: `self.owner` has the field, and a `ByteBuffer` suits either of its types.
                unsafe { (self.env).set_object_field(self.owner, self.fields.output, larger.0) };
                input.read_into(&mut self.get_whole_output(larger)?, &compress)??
            }
            result => result?,
        };
        Ok(self.consume_input(compressed_len))
    }

    /// Runs a decompressor's call: `decode` fills the output buffer and returns the length.
    ///
    /// Java has set the limit of that buffer to its capacity, and sets it to the length afterwards.
    /// After an exception it does not, and its next read would return what an earlier block, perhaps
    /// of another stream, left there. So the limit is 0 until `decode` has succeeded.
    #[inline]
    pub fn decompress(
        &self,
        decode: impl FnOnce() -> Result<usize, JvmError>,
    ) -> Result<jint, JvmError> {
        let (env, output, limit_field) = (self.env, self.output.0, self.fields.limit);
        if output.is_null() {
            return Err(JvmError::Null("the output buffer"));
        }
        // SAFETY: `output` is a `Buffer`, in which `limit_field` was looked up.
        let limit = unsafe { env.get_int_field(output, limit_field) };
        // SAFETY: as above.
        unsafe { env.set_int_field(output, limit_field, 0) };
        let uncompressed_len = decode()?;
        // SAFETY: as above.
        unsafe { env.set_int_field(output, limit_field, limit) };
        Ok(self.consume_input(uncompressed_len))
    }

    /// Gives a decompressor two buffers of `buffer_size` bytes, with `uncompressed` in the output.
    pub fn replace_buffers(&self, buffer_size: usize, uncompressed: &[u8]) -> Result<(), JvmError> {
        let (input, output) = (self.allocate(buffer_size)?, self.allocate(buffer_size)?);
        let mut output_range = self.get_whole_output(output)?;
        output_range.copy_from(uncompressed);
        let Self {
            env, owner, fields, ..
        } = *self;
        // SAFETY: `owner` has `fields`, and a `ByteBuffer` suits either type of buffer field.
        unsafe {
            env.set_object_field(owner, fields.input, input.0);
            env.set_object_field(owner, fields.output, output.0);
            env.set_int_field(owner, fields.buffer_size, output_range.len() as jint);
        }
        Ok(())
    }

    #[cold]
    fn allocate(&self, capacity: usize) -> Result<ByteBuffer<'call>, JniError> {
        (self.env).allocate_direct(capacity.try_into().unwrap_or(jint::MAX))
    }

    /// Sets the input length to 0. `result_len` lies within a buffer, so it fits an `int`.
    #[inline]
    fn consume_input(&self, result_len: usize) -> jint {
        // SAFETY: `self.owner` has `self.fields`.
        unsafe { self.env.set_int_field(self.owner, self.fields.input_len, 0) };
        result_len as jint
    }
}
