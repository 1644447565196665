//! A bounded pool of scratch memory that needs no destructor.
//!
//! A thread-local with a destructor keeps a shared library mapped after its class loader is gone,
//! and on glibc 2.17 runs in unmapped code. A pool is zero-initialized static memory instead: the
//! system commits only the pages in use, and unloading the library frees them.

use std::alloc::{self, Layout};
use std::cell::{Cell, UnsafeCell};
use std::mem::MaybeUninit;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;
use std::sync::atomic::{AtomicBool, Ordering};

/// The number of threads that can hold pooled memory at once. Further ones allocate for each call.
const SLOT_COUNT: usize = 64;

thread_local! {
    /// The slot that this thread last acquired, which is likely to be free and in its cache.
    static LAST_SLOT_INDEX: Cell<usize> = const { Cell::new(0) };
}

/// A type whose memory can be reused between unrelated calls.
///
/// # Safety
///
/// The type is not zero-sized, has no destructor, and all-zero bytes are a valid value of it.
pub(crate) unsafe trait Scratch: Send {}

/// The system could not provide `len` bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AllocationError {
    pub(crate) len: usize,
}

/// Returns `len` zero bytes. Unlike `vec!`, it does not abort the process if memory is exhausted.
pub(crate) fn allocate_zeroed(len: usize) -> Result<Vec<u8>, AllocationError> {
    if len == 0 {
        return Ok(Vec::new());
    }
    let layout = Layout::array::<u8>(len).or(Err(AllocationError { len }))?;
    // SAFETY: `layout` has a nonzero size.
    let start = NonNull::new(unsafe { alloc::alloc_zeroed(layout) });
    let start = start.ok_or(AllocationError { len })?;
    // SAFETY: `start` is a global allocation of exactly `len` initialized bytes.
    Ok(unsafe { Vec::from_raw_parts(start.as_ptr(), len, len) })
}

/// Keeps each flag in a cache line of its own.
#[repr(align(128))]
struct BusyFlag(AtomicBool);

/// Up to [`SLOT_COUNT`] values of `T`, for use as a `static`.
pub(crate) struct Pool<T: Scratch> {
    busy_flags: [BusyFlag; SLOT_COUNT],
    slots: [UnsafeCell<MaybeUninit<T>>; SLOT_COUNT],
}

// SAFETY: `slots[index]` is accessed only by the one `Lease` that set `busy_flags[index]`.
unsafe impl<T: Scratch> Sync for Pool<T> {}

impl<T: Scratch> Pool<T> {
    pub(crate) const fn new() -> Self {
        Self {
            busy_flags: [const { BusyFlag(AtomicBool::new(false)) }; _],
            slots: [const { UnsafeCell::new(MaybeUninit::zeroed()) }; _],
        }
    }

    /// Returns a value that is all zeros, or as an earlier lease left it.
    #[inline]
    pub(crate) fn acquire(&self) -> Result<Lease<'_, T>, AllocationError> {
        match self.try_acquire_slot(LAST_SLOT_INDEX.get()) {
            Some(lease) => Ok(lease),
            None => self.acquire_any(),
        }
    }

    /// Takes the lowest free slot, so resident memory follows the peak number of concurrent calls.
    #[cold]
    fn acquire_any(&self) -> Result<Lease<'_, T>, AllocationError> {
        for index in 0..SLOT_COUNT {
            if let Some(lease) = self.try_acquire_slot(index) {
                LAST_SLOT_INDEX.set(index);
                return Ok(lease);
            }
        }
        // SAFETY: `Scratch` guarantees that the layout of `T` has a nonzero size.
        let value = NonNull::new(unsafe { alloc::alloc_zeroed(Layout::new::<T>()) });
        let len = size_of::<T>();
        Ok(Lease {
            value: value.ok_or(AllocationError { len })?.cast(),
            busy_flag: None,
        })
    }

    #[inline]
    fn try_acquire_slot(&self, index: usize) -> Option<Lease<'_, T>> {
        let busy_flag = &self.busy_flags.get(index)?.0;
        (!busy_flag.swap(true, Ordering::Acquire)).then(|| Lease {
            value: NonNull::from(&self.slots[index]).cast(),
            busy_flag: Some(busy_flag),
        })
    }
}

/// Exclusive access to one value: a slot of a pool or, without `busy_flag`, a heap allocation.
pub(crate) struct Lease<'a, T: Scratch> {
    value: NonNull<T>,
    busy_flag: Option<&'a AtomicBool>,
}

impl<T: Scratch> Deref for Lease<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        // SAFETY: `value` points to one `T` that only this lease accesses, and zeros are valid for it.
        unsafe { self.value.as_ref() }
    }
}

impl<T: Scratch> DerefMut for Lease<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: `value` points to one `T` that only this lease accesses, and zeros are valid for it.
        unsafe { self.value.as_mut() }
    }
}

impl<T: Scratch> Drop for Lease<'_, T> {
    #[inline]
    fn drop(&mut self) {
        match self.busy_flag {
            Some(busy_flag) => busy_flag.store(false, Ordering::Release),
            // SAFETY: `value` came from `alloc_zeroed` with the layout of `T`, and is freed once.
            None => unsafe { alloc::dealloc(self.value.as_ptr().cast(), Layout::new::<T>()) },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Counter(usize);

    // SAFETY: `Counter` is one integer.
    unsafe impl Scratch for Counter {}

    #[test]
    fn leases_are_exclusive_beyond_slot_count_and_slots_are_reused() {
        let pool = Pool::<Counter>::new();
        let mut leases: Vec<_> = (0..SLOT_COUNT + 3)
            .map(|_| pool.acquire().unwrap())
            .collect();
        for (index, lease) in leases.iter_mut().enumerate() {
            assert_eq!(lease.0, 0);
            lease.0 = index + 1;
        }
        let values = leases.iter().map(|lease| lease.0);
        assert!(values.eq(1..=SLOT_COUNT + 3));
        drop(leases);
        assert_eq!(pool.acquire().unwrap().0, SLOT_COUNT);
    }
}
