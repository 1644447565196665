//! Access to Java's primitive arrays, by pinning them or by copying.
//!
//! On most JVMs a pinned array blocks garbage collection, and with many threads pinning in turn an
//! allocation can fail although the heap has space. So arrays are copied unless the jar has found
//! a collector that pins single regions.

use std::ffi::c_void;
use std::ptr::{self, NonNull};
use std::sync::atomic::{AtomicBool, Ordering};

use jni_sys::{JNI_ABORT, jint};

use super::env::Env;
use super::error::JvmError;
use super::reference::{Array, ArrayElement, Object};
use crate::ffi::with_disjoint;
use crate::pool::{Pool, Scratch, allocate_zeroed};

/// The most input and output bytes to process under one pin: about a millisecond of work.
const MAX_PINNED_LEN: usize = 2 << 20;
/// Holds the input and the output of a 256 KiB block. Longer blocks are copied to the heap.
const COPY_BUFFER_LEN: usize = 640 << 10;
const CACHE_LINE_LEN: usize = 64;

static IS_PINNING_ALLOWED: AtomicBool = AtomicBool::new(false);
static COPY_BUFFERS: Pool<CopyBuffer> = Pool::new();

#[repr(align(64))]
struct CopyBuffer([u8; COPY_BUFFER_LEN]);

// SAFETY: `CopyBuffer` is a non-empty byte array.
unsafe impl Scratch for CopyBuffer {}

/// Records whether this JVM collects garbage while an array is pinned.
pub fn set_pinning_allowed(is_allowed: bool) {
    IS_PINNING_ALLOWED.store(is_allowed, Ordering::Relaxed);
}

/// How native code reaches the bytes of an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// In place. The callback must make no JNI call, take no lock and do no I/O.
    Pin,
    /// Through one copy in and one copy out.
    Copy,
}

impl Access {
    /// Pins if the JVM allows it and the work on `len` bytes of input and output is short.
    #[inline]
    pub fn select(is_fast: bool, len: usize) -> Self {
        match is_fast && len <= MAX_PINNED_LEN && IS_PINNING_ALLOWED.load(Ordering::Relaxed) {
            true => Self::Pin,
            false => Self::Copy,
        }
    }
}

/// A range of elements known to lie within a primitive array.
#[derive(Clone, Copy, Debug)]
pub struct ArrayRange<'call, T: ArrayElement = u8> {
    env: Env<'call>,
    array: Array<'call, T>,
    start: usize,
    len: usize,
}

impl<'call, T: ArrayElement> ArrayRange<'call, T> {
    /// All of the parameter `name`.
    #[inline]
    pub fn whole(
        env: Env<'call>,
        name: &'static str,
        array: Array<'call, T>,
    ) -> Result<Self, JvmError> {
        if array.as_object().is_null() {
            return Err(JvmError::Null(name));
        }
        // SAFETY: `array` is a non-null array.
        let len = unsafe { env.get_array_len(array.as_object()) };
        Ok(Self {
            env,
            array,
            start: 0,
            len,
        })
    }

    /// The `len` elements at `offset` of the parameter `name`.
    #[inline]
    pub fn new(
        env: Env<'call>,
        name: &'static str,
        array: Array<'call, T>,
        offset: jint,
        len: jint,
    ) -> Result<Self, JvmError> {
        let whole = Self::whole(env, name, array)?;
        let (start, len) = JvmError::check_range(name, offset, len, whole.len)?;
        Ok(Self {
            start,
            len,
            ..whole
        })
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// At most the first `len` elements.
    #[must_use]
    pub fn take(self, len: usize) -> Self {
        let len = self.len.min(len);
        Self { len, ..self }
    }

    /// What is left after at most the first `count` elements.
    #[must_use]
    pub fn skip(self, count: usize) -> Self {
        let count = self.len.min(count);
        Self {
            start: self.start + count,
            len: self.len - count,
            ..self
        }
    }

    /// Fills `destination` from the start of the range.
    #[inline]
    pub fn copy_to(self, destination: &mut [T]) -> Result<(), JvmError> {
        self.check_len(destination.len())?;
        Ok((self.env).get_array_region(self.array, self.start, destination)?)
    }

    /// Overwrites the start of the range with `source`.
    #[inline]
    pub fn copy_from(self, source: &[T]) -> Result<(), JvmError> {
        self.check_len(source.len())?;
        Ok(self.env.set_array_region(self.array, self.start, source)?)
    }

    #[inline]
    fn check_len(self, required_len: usize) -> Result<(), JvmError> {
        let required_len = jint::try_from(required_len).unwrap_or(jint::MAX);
        JvmError::check_range("the array range", 0, required_len, self.len).map(drop)
    }
}

impl<'call> ArrayRange<'call> {
    /// The `len` bytes at byte `offset` of a primitive array of any type.
    ///
    /// # Safety
    ///
    /// `array` is a non-null primitive array of `capacity` bytes. Unless it is a `byte[]`, the
    /// range is used only with [`Access::Pin`].
    #[inline]
    pub unsafe fn from_primitive_array(
        env: Env<'call>,
        name: &'static str,
        array: Object<'call>,
        capacity: usize,
        offset: jint,
        len: jint,
    ) -> Result<Self, JvmError> {
        let (start, len) = JvmError::check_range(name, offset, len, capacity)?;
        Ok(Self {
            env,
            // SAFETY: pinning does not depend on the element type.
            array: unsafe { Array::from_object(array) },
            start,
            len,
        })
    }

    /// Returns `prefix` followed by a copy of the bytes.
    pub fn to_vec_after(self, prefix: &[u8]) -> Result<Vec<u8>, JvmError> {
        let mut bytes = allocate_zeroed(prefix.len() + self.len)?;
        bytes[..prefix.len()].copy_from_slice(prefix);
        self.copy_to(&mut bytes[prefix.len()..]).map(|()| bytes)
    }

    /// Calls `callback` with the bytes.
    #[inline]
    pub fn read<R>(self, access: Access, callback: impl FnOnce(&[u8]) -> R) -> Result<R, JvmError> {
        self.read_into(self.take(0), access, |input, _| (callback(input), 0))
    }

    /// Calls `callback` with these bytes and those of `output`, which may overlap them and whose
    /// initial contents are unspecified. It returns a result and the number of bytes written.
    #[inline]
    pub fn read_into<R>(
        self,
        output: ArrayRange<'call>,
        access: Access,
        callback: impl FnOnce(&[u8], &mut [u8]) -> (R, usize),
    ) -> Result<R, JvmError> {
        if access == Access::Pin {
            let input = PinnedRange::new(self, JNI_ABORT)?;
            let output = PinnedRange::new(output, 0)?;
            // SAFETY: `input.bytes` and `output.bytes` lie within their arrays, which stay in
            // place until both guards are dropped.
            return Ok(unsafe { with_disjoint(input.bytes, output.bytes, callback) }?.0);
        }
        let output_start = self.len.next_multiple_of(CACHE_LINE_LEN);
        let total_len = output_start + output.len;
        let (mut pooled, mut allocated);
        let buffer = if total_len <= COPY_BUFFER_LEN {
            pooled = COPY_BUFFERS.acquire()?;
            &mut pooled.0[..total_len]
        } else {
            allocated = allocate_zeroed(total_len)?;
            &mut allocated[..]
        };
        let (input_copy, output_copy) = buffer.split_at_mut(output_start);
        self.copy_to(&mut input_copy[..self.len])?;
        let (result, written_len) = callback(&input_copy[..self.len], output_copy);
        if written_len > 0 {
            output.copy_from(&output_copy[..written_len])?;
        }
        Ok(result)
    }
}

/// A critical section on one array; an empty range needs none.
struct PinnedRange<'call> {
    range: ArrayRange<'call>,
    base: *mut c_void,
    release_mode: jint,
    bytes: *mut [u8],
}

impl<'call> PinnedRange<'call> {
    #[inline]
    fn new(range: ArrayRange<'call>, release_mode: jint) -> Result<Self, JvmError> {
        let (base, start) = if range.is_empty() {
            (ptr::null_mut(), NonNull::dangling().as_ptr())
        } else {
            // SAFETY: `range.array` is a non-null primitive array, and `drop` releases it.
            let base = unsafe { range.env.pin_array(range.array.as_object()) }?;
            (base, base.cast::<u8>().wrapping_add(range.start))
        };
        Ok(Self {
            range,
            base,
            release_mode,
            bytes: ptr::slice_from_raw_parts_mut(start, range.len),
        })
    }
}

impl Drop for PinnedRange<'_> {
    #[inline]
    fn drop(&mut self) {
        if !self.base.is_null() {
            let ArrayRange { env, array, .. } = self.range;
            // SAFETY: `base` came from pinning `array` on this thread, and is released once.
            unsafe { env.unpin_array(array.as_object(), self.base, self.release_mode) };
        }
    }
}
