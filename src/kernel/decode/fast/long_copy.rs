//! The vector copies of slow entries.

use std::slice::from_raw_parts;

use crate::kernel::copy_fixed;
use crate::simd::{ByteVector, SEGMENT_LEN, TwoSegments, hide_value};

/// Copies forward in steps of 32 bytes, with aligned stores after the first.
///
/// # Safety
/// `source` must be readable and `destination` writable for `len + 64` bytes. If they overlap,
/// `source` must be at least 32 bytes before `destination`.
#[inline(always)]
pub(super) unsafe fn copy_long(source: *const u8, destination: *mut u8, len: usize) {
    let mut offset = 32 - destination.addr() % 32;
    // SAFETY: every copy of 32 bytes starts less than 32 bytes past `len`.
    unsafe {
        copy_fixed::<32>(source, destination);
        while offset < len {
            copy_fixed::<32>(source.add(offset), destination.add(offset));
            copy_fixed::<32>(source.add(offset + 32), destination.add(offset + 32));
            offset = hide_value(offset + 64);
        }
    }
}

/// For each distance up to 16: the indexes that repeat so many bytes across a vector, and the
/// length of the whole repeats.
static PATTERNS: [([u8; 32], u8); SEGMENT_LEN + 1] = {
    let mut patterns = [([0; 32], 0); _];
    let mut index = 32;
    while index < patterns.len() * 32 {
        let (distance, lane) = (index / 32, index % 32);
        patterns[distance].0[lane] = (lane % distance) as u8;
        patterns[distance].1 = (32 - 32 % distance) as u8;
        index += 1;
    }
    patterns
};

/// Copies a match whose `distance` is from 1 to 31.
///
/// # Safety
/// One slice must hold the `distance` bytes before `destination` and the `len + 32` bytes from it.
#[inline(always)]
pub(super) unsafe fn repeat_pattern<S: TwoSegments>(
    simd: S,
    destination: *mut u8,
    distance: usize,
    len: usize,
) {
    // SAFETY: the 32 bytes at `destination - distance` end before `destination + 32`.
    let source = unsafe { from_raw_parts(destination.sub(distance), 32) };
    let (pattern, period) = match PATTERNS.get(distance) {
        Some((indexes, period)) => {
            let segment = ByteVector::load(simd.to_segment_simd(), source);
            (
                ByteVector::join(simd, segment, segment).look_up(ByteVector::load(simd, indexes)),
                usize::from(*period),
            )
        }
        None => (ByteVector::load(simd, source), distance),
    };
    let mut offset = 0;
    while offset < len {
        // SAFETY: `offset < len`, so `destination` has 32 bytes there.
        unsafe { pattern.write(destination.add(offset)) };
        offset = hide_value(offset + period);
    }
}
