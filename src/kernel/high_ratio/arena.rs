//! Typed slices from the one zeroed allocation that is a call's working memory.

use std::mem;

use crate::pool::Scratch;

/// The alignment of each slice: a cache line.
const ALIGNMENT: usize = 64;

// SAFETY: an integer is not zero-sized, has no destructor, and may be zero.
unsafe impl Scratch for u8 {}
// SAFETY: as for `u8`.
unsafe impl Scratch for u16 {}

/// Zeroed bytes that have not been handed out.
pub(super) struct Arena<'a>(&'a mut [u8]);

impl<'a> Arena<'a> {
    /// Returns the bytes that `allocate::<T>(count)` consumes at most.
    pub(super) const fn get_size<T>(count: usize) -> usize {
        count * size_of::<T>() + ALIGNMENT
    }

    /// # Safety
    /// Every byte of `memory` must be zero, and must not be read after the arena's slices are gone.
    pub(super) unsafe fn new(memory: &'a mut [u8]) -> Self {
        Self(memory)
    }

    /// Returns `count` zeroed values. Panics if the arena is exhausted.
    pub(super) fn allocate<T: Scratch>(&mut self, count: usize) -> &'a mut [T] {
        const { assert!(align_of::<T>() <= ALIGNMENT) };
        let padding_len = self.0.as_ptr().addr().wrapping_neg() % ALIGNMENT;
        let aligned = &mut mem::take(&mut self.0)[padding_len..];
        let (bytes, rest) = aligned.split_at_mut(count * size_of::<T>());
        self.0 = rest;
        // SAFETY: `bytes` is `count * size_of::<T>()` zero bytes, aligned for `T` and borrowed
        // exclusively for `'a`. `Scratch` guarantees that zeros are a valid `T`.
        unsafe { std::slice::from_raw_parts_mut(bytes.as_mut_ptr().cast(), count) }
    }
}
