//! Buffers between inaccessible pages, so that an out-of-bounds access aborts the test.

use std::ptr::null_mut;

/// A multiple of every page size.
const GUARD: usize = 64 * 1024;
const CAPACITY: usize = 16 * GUARD;

/// The end of a buffer that touches a guard page.
#[derive(Clone, Copy, Debug)]
pub enum Boundary {
    Start,
    End,
}

pub struct GuardedBuffer(&'static mut [u8]);

impl GuardedBuffer {
    pub fn new() -> Self {
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
        // SAFETY: the slice is the `CAPACITY` bytes at `GUARD` in `map`, a new mapping of `CAPACITY
        // + 2 * GUARD` bytes that is never unmapped.
        unsafe {
            let map = libc::mmap(
                null_mut(),
                CAPACITY + 2 * GUARD,
                libc::PROT_NONE,
                flags,
                -1,
                0,
            );
            assert_ne!(map, libc::MAP_FAILED);
            let middle = map.byte_add(GUARD);
            let access = libc::PROT_READ | libc::PROT_WRITE;
            assert_eq!(libc::mprotect(middle, CAPACITY, access), 0);
            Self(std::slice::from_raw_parts_mut(middle.cast(), CAPACITY))
        }
    }

    pub fn slice(&mut self, len: usize, boundary: Boundary) -> &mut [u8] {
        match boundary {
            Boundary::Start => &mut self.0[..len],
            Boundary::End => &mut self.0[CAPACITY - len..],
        }
    }
}
