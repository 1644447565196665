//! Access to direct buffers.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::ptr::{self, NonNull};
use std::sync::atomic::{AtomicPtr, Ordering};

use jni_sys::{_jfieldID, jint, jlong};

use super::env::{Env, JniError};
use super::error::JvmError;
use super::reference::{ByteBuffer, IntField};
use crate::block::BlockError;
use crate::ffi::with_disjoint;

/// A heap buffer's `address` is an offset into its array, which has at most 2^34 bytes.
const MIN_NATIVE_ADDRESS: jlong = 1 << 36;

// The fields of `java.nio.Buffer`, a bootstrap class, so these IDs are valid in every class loader.
static ADDRESS_FIELD: AtomicPtr<_jfieldID> = AtomicPtr::new(ptr::null_mut());
static CAPACITY_FIELD: AtomicPtr<_jfieldID> = AtomicPtr::new(ptr::null_mut());

/// A range of bytes known to lie within a direct buffer, which a local reference keeps alive.
#[derive(Debug)]
pub struct BufferRange<'call> {
    name: &'static str,
    bytes: *mut [u8],
    reference: PhantomData<&'call ()>,
}

impl<'call> BufferRange<'call> {
    /// All of the parameter `name`, from its base address to its capacity.
    #[inline]
    pub fn whole(
        env: Env,
        name: &'static str,
        buffer: ByteBuffer<'call>,
    ) -> Result<Self, JvmError> {
        if buffer.0.is_null() {
            return Err(JvmError::Null(name));
        }
        let (base, capacity) = get_address_and_capacity(env, buffer)?;
        // A capacity counts elements, so it never overstates the bytes.
        let (start, len) = match usize::try_from(capacity) {
            Ok(0) => (NonNull::dangling().as_ptr(), 0),
            Ok(len) if !base.is_null() => (base.cast(), len),
            _ => return Err(JvmError::NotDirect(name)),
        };
        Ok(Self {
            name,
            bytes: ptr::slice_from_raw_parts_mut(start, len),
            reference: PhantomData,
        })
    }

    /// Narrows the range to `len` bytes at `offset`.
    #[inline]
    pub fn into_subrange(self, offset: jint, len: jint) -> Result<Self, JvmError> {
        let (start, len) = JvmError::check_range(self.name, offset, len, self.len())?;
        let start = self.bytes.cast::<u8>().wrapping_add(start);
        let bytes = ptr::slice_from_raw_parts_mut(start, len);
        Ok(Self { bytes, ..self })
    }

    /// The number of bytes.
    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// Calls `callback` with the bytes.
    #[inline]
    pub fn read<R>(&self, callback: impl FnOnce(&[u8]) -> R) -> R {
        // SAFETY: `self.bytes` lies within a direct buffer that is reachable for `'call`.
        callback(unsafe { &*self.bytes })
    }

    /// Overwrites the start of the range with `source`.
    ///
    /// # Panics
    ///
    /// If `source` is longer than the range.
    pub(super) fn copy_from(&mut self, source: &[u8]) {
        assert!(source.len() <= self.len());
        // SAFETY: `self.bytes` is writable for `source.len()` bytes, and `copy` allows overlap.
        unsafe { ptr::copy(source.as_ptr(), self.bytes.cast(), source.len()) }
    }

    /// Calls `callback` with these bytes and those of `output`, which may overlap them.
    #[inline]
    pub fn read_into<R>(
        &self,
        output: &mut BufferRange,
        callback: impl FnOnce(&[u8], &mut [u8]) -> R,
    ) -> Result<R, BlockError> {
        // SAFETY: `self.bytes` and `output.bytes` lie within direct buffers that are reachable.
        unsafe { with_disjoint(self.bytes, output.bytes, callback) }
    }
}

/// Reads the fields that `GetDirectBufferAddress` and `GetDirectBufferCapacity` read. Their two
/// class checks take as long as decoding a short record, and are needed only for a low address.
#[inline]
fn get_address_and_capacity(
    env: Env,
    buffer: ByteBuffer,
) -> Result<(*mut c_void, jlong), JniError> {
    if ADDRESS_FIELD.load(Ordering::Acquire).is_null() {
        look_up_fields(env)?;
    }
    let address_field = ADDRESS_FIELD.load(Ordering::Acquire);
    let capacity_field = IntField(CAPACITY_FIELD.load(Ordering::Relaxed));
    // SAFETY: `buffer` is a non-null `Buffer`, in which both fields were looked up.
    let (address, capacity) = unsafe {
        (
            env.get_long_field(buffer.0, address_field),
            env.get_int_field(buffer.0, capacity_field),
        )
    };
    if address < MIN_NATIVE_ADDRESS {
        return env.get_direct_buffer(buffer);
    }
    let base = ptr::with_exposed_provenance_mut(address as usize);
    Ok((base, capacity.into()))
}

#[cold]
fn look_up_fields(env: Env) -> Result<(), JniError> {
    let class = env.find_class(c"java/nio/Buffer")?;
    CAPACITY_FIELD.store(
        env.get_field_id(class, c"capacity", c"I")?,
        Ordering::Relaxed,
    );
    ADDRESS_FIELD.store(
        env.get_field_id(class, c"address", c"J")?,
        Ordering::Release,
    );
    Ok(())
}
