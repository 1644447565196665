//! The fixed-size copy that both directions use.

/// Copies `N` bytes as if all were read before any is written.
///
/// # Safety
/// `N` bytes must be readable at `source` and writable at `destination`.
#[inline(always)]
pub(super) unsafe fn copy_fixed<const N: usize>(source: *const u8, destination: *mut u8) {
    // SAFETY: the caller guarantees `N` bytes at `source` and at `destination`.
    unsafe { std::ptr::copy(source, destination, N) }
}
