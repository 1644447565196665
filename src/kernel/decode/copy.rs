//! Copies of variable length. A match repeats itself when it is longer than its distance.

use std::slice::from_raw_parts_mut;

use crate::kernel::copy_fixed;
use crate::simd::hide_value;

/// The maximum number of bytes that a wide copy writes past its end.
pub(super) const WILDCOPY_OVERLENGTH: usize = 32;

/// From this length on, the C library's copy is faster than a loop of wide copies.
const MIN_LIBRARY_COPY_LEN: usize = 512;

/// Up to this length, storing a repeated word is faster than copies of doubling length, each of
/// which waits for the stores of the one before.
const MAX_WORD_FILL_LEN: usize = 256;

/// For each distance up to 8: the factor that repeats so many bytes across a word, and the length
/// of the whole repeats in the result.
const REPEATS: [(u64, usize); 9] = {
    let mut repeats = [(0, 0); 9];
    let mut distance = 1;
    while distance <= 8 {
        let (factor, period) = &mut repeats[distance];
        let mut offset = 0;
        while offset < 8 {
            *factor |= 1 << (8 * offset);
            offset += distance;
        }
        *period = 8 - 8 % distance;
        distance += 1;
    }
    repeats
};

/// Copies between slices of equal length. Up to 64 bytes this is faster than the C library.
#[inline(always)]
pub(super) fn copy_exactly(source: &[u8], destination: &mut [u8]) {
    match source.len() {
        65.. => destination.copy_from_slice(source),
        32.. => copy_both_ends::<32>(source, destination),
        16.. => copy_both_ends::<16>(source, destination),
        8.. => copy_both_ends::<8>(source, destination),
        4.. => copy_both_ends::<4>(source, destination),
        len @ 1.. => {
            for index in [0, len / 2, len - 1] {
                destination[index] = source[index];
            }
        }
        0 => {}
    }
}

/// Copies the first and the last `N` bytes.
#[inline(always)]
fn copy_both_ends<const N: usize>(source: &[u8], destination: &mut [u8]) {
    let last_start = source.len() - N;
    destination[..N].copy_from_slice(&source[..N]);
    destination[last_start..][..N].copy_from_slice(&source[last_start..]);
}

/// Fills `bytes` with repeats of its first `distance` bytes.
#[inline(always)]
pub(super) fn copy_match_exactly(bytes: &mut [u8], distance: usize) {
    if let (1, [first, rest @ ..]) = (distance, &mut *bytes) {
        return rest.fill(*first);
    }
    let mut filled_len = distance;
    if let (Some(&word), Some(&(factor, period))) = (bytes.first_chunk(), REPEATS.get(distance))
        && bytes.len() <= MAX_WORD_FILL_LEN
    {
        let word = repeat_in_word(word, distance, factor);
        while let Some(destination) = bytes[filled_len..].first_chunk_mut() {
            *destination = word;
            filled_len += period;
        }
        let rest = &mut bytes[filled_len..];
        return copy_exactly(&word[..rest.len()], rest);
    }
    while filled_len < bytes.len() {
        let len = filled_len.min(bytes.len() - filled_len);
        let (filled, rest) = bytes.split_at_mut(filled_len);
        copy_exactly(&filled[..len], &mut rest[..len]);
        filled_len += len;
    }
}

/// Writes a match of `len` bytes at `destination`, and up to `WILDCOPY_OVERLENGTH` unspecified
/// bytes after it.
///
/// A short period is loaded once and stored many times, since a load of bytes that were just stored
/// waits for them to reach the cache.
///
/// # Safety
/// `distance` must be at least 1, and one slice must hold the `distance` bytes before `destination`
/// and the `len + WILDCOPY_OVERLENGTH` bytes from it.
#[inline(always)]
pub(super) unsafe fn copy_match_wide(destination: *mut u8, distance: usize, len: usize) {
    // SAFETY: every access starts between `source` and `destination + len`, and is at most
    // `WILDCOPY_OVERLENGTH` bytes long.
    unsafe {
        let source = destination.sub(distance);
        if len >= MIN_LIBRARY_COPY_LEN {
            copy_match_exactly(from_raw_parts_mut(source, distance + len), distance);
        } else if distance >= WILDCOPY_OVERLENGTH {
            let mut offset = 0;
            while offset < len {
                copy_fixed::<WILDCOPY_OVERLENGTH>(source.add(offset), destination.add(offset));
                offset = hide_value(offset + WILDCOPY_OVERLENGTH);
            }
        } else if let Some(&(factor, period)) = REPEATS.get(distance) {
            let word = repeat_in_word(source.cast::<[u8; 8]>().read(), distance, factor);
            if period == 8 {
                repeat_pattern(
                    [word; WILDCOPY_OVERLENGTH / 8],
                    WILDCOPY_OVERLENGTH,
                    destination,
                    len,
                );
            } else {
                repeat_pattern(word, period, destination, len);
            }
        } else {
            let pattern = source.cast::<[u8; WILDCOPY_OVERLENGTH]>().read();
            repeat_pattern(pattern, distance, destination, len);
        }
    }
}

/// Repeats the first `distance` bytes of `word`. `factor` is from `REPEATS`.
#[inline(always)]
fn repeat_in_word(word: [u8; 8], distance: usize, factor: u64) -> [u8; 8] {
    (u64::from_le_bytes(word) & u64::MAX >> (64 - 8 * distance))
        .wrapping_mul(factor)
        .to_le_bytes()
}

/// Stores `pattern` every `period` bytes until `len` are covered.
///
/// # Safety
/// `len + size_of::<P>()` bytes must be writable at `destination`.
#[inline(always)]
unsafe fn repeat_pattern<P: Copy>(pattern: P, period: usize, destination: *mut u8, len: usize) {
    let mut offset = 0;
    while offset < len {
        // SAFETY: `offset < len`, so `destination` has `size_of::<P>()` bytes there.
        unsafe { destination.add(offset).cast::<P>().write_unaligned(pattern) };
        offset = hide_value(offset + period);
    }
}
