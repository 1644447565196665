//! Splits long entries into fast ones, which costs less than a branch misprediction for each.

use super::entry::Entry;
use super::queue::{MAX_ENTRY_COUNT, PADDING_COUNT, Queue};
use crate::kernel::copy_fixed;
use crate::simd::{ByteVector, Simd, hide_value};

/// The number of entries that one bitmask covers.
const CHUNK_LEN: usize = u64::BITS as usize;
const _: () = assert!(CHUNK_LEN <= PADDING_COUNT);

/// The number of entries that one iteration moves.
const MOVE_LEN: usize = 32;

/// Moves `queue` to `buffer`, with each entry longer than `WIDTH` replaced by fast ones unless its
/// distance is under `WIDTH`. Returns the number of entries that it replaced.
///
/// # Safety
/// The invariants of `queue` must hold, and `buffer` must be from another `QueueBuffer`.
#[inline(always)]
pub(super) unsafe fn split_long_entries<S: Simd, const WIDTH: usize>(
    simd: S,
    queue: &mut Queue,
    buffer: *mut Entry,
) -> usize {
    let (source, count) = (queue.head, queue.len());
    let (mut moved_count, mut added_count, mut split_count) = (0, 0, 0);
    for chunk_start in (0..count).step_by(CHUNK_LEN) {
        // SAFETY: `chunk_start < count`, and `PADDING_COUNT` entries follow the `count` at
        // `source`.
        let chunk = unsafe { &*source.add(chunk_start).cast() };
        let mut long_bitmask = find_long_entries::<S, WIDTH>(simd, chunk);
        while long_bitmask != 0 && count + added_count < MAX_ENTRY_COUNT {
            let index = chunk_start + long_bitmask.trailing_zeros() as usize;
            long_bitmask &= long_bitmask - 1;
            // SAFETY: `index < count`, since the padding has length 0. The moves end less than
            // `MOVE_LEN` entries past `index`, and the parts at most 16. `buffer` has more than
            // that after `MAX_ENTRY_COUNT`, which exceeds `added_count + index`.
            unsafe {
                let (entry, destination) = (source.add(index).read(), buffer.add(added_count));
                // The offsets of literals are too small to look like such a distance.
                if entry.get_distance() < WIDTH {
                    continue;
                }
                loop {
                    copy_fixed::<{ MOVE_LEN * size_of::<Entry>() }>(
                        source.add(moved_count).cast(),
                        destination.add(moved_count).cast(),
                    );
                    moved_count = hide_value(moved_count + MOVE_LEN);
                    if moved_count >= index {
                        break;
                    }
                }
                added_count += write_parts::<WIDTH>(entry, destination.add(index)) - 1;
            }
            moved_count = index + 1;
            split_count += 1;
        }
    }
    // SAFETY: `source` has `count + PADDING_COUNT` entries. `count + added_count` is less than 16
    // past `MAX_ENTRY_COUNT`, after which `buffer` has `2 * PADDING_COUNT` more.
    unsafe {
        let remaining_count = count - moved_count + PADDING_COUNT;
        buffer
            .add(added_count + moved_count)
            .copy_from_nonoverlapping(source.add(moved_count), remaining_count);
        (queue.head, queue.tail) = (buffer, buffer.add(count + added_count));
    }
    split_count
}

/// Returns a bit for each entry that is longer than `WIDTH`.
#[inline(always)]
fn find_long_entries<S: Simd, const WIDTH: usize>(simd: S, chunk: &[Entry; CHUNK_LEN]) -> u64 {
    let mut lens = [0; CHUNK_LEN];
    for (len, entry) in lens.iter_mut().zip(chunk) {
        *len = entry.len() as u8;
    }
    let mut short_bitmask = 0;
    for offset in (0..CHUNK_LEN).step_by(S::LANES) {
        short_bitmask |= ByteVector::load(simd, &lens[offset..])
            .compare_le(WIDTH as u8)
            .to_bitmask()
            << offset;
    }
    !short_bitmask
}

/// Writes `entry` as fast entries of `WIDTH` bytes and one with the remainder. Returns their count.
///
/// # Safety
/// 16 entries must be writable at `destination`.
#[inline(always)]
unsafe fn write_parts<const WIDTH: usize>(entry: Entry, destination: *mut Entry) -> usize {
    let rows = const {
        &[
            compute_part_row(WIDTH, true),
            compute_part_row(WIDTH, false),
        ]
    };
    // The barrier keeps this one load, which the compiler would replace by a select for each part.
    let row = &rows[hide_value(usize::from(!entry.is_literal())) & 1];
    let source_bits = entry.0 & 0x00ff_ff00;
    let last_offset = usize::from((entry.len() - 1) as u8);
    let (last_index, last_len) = (last_offset / WIDTH, last_offset % WIDTH + 1);
    // SAFETY: these write at most the 16 entries at `destination`, since `last_index < 256 /
    // WIDTH`.
    unsafe {
        for (index, part) in row.iter().enumerate() {
            // Most entries need only the first vector of parts.
            if index == 8 && last_index < 8 {
                break;
            }
            destination.add(index).write(Entry(part.0 + source_bits));
        }
        // The length is the first byte of an entry.
        destination
            .add(last_index)
            .cast::<u8>()
            .write(last_len as u8);
    }
    last_index + 1
}

/// Returns fast entries of `width` bytes, without the source of the entry that they replace. The
/// parts of a match have the same distance, and those of literals consecutive offsets.
const fn compute_part_row(width: usize, is_literal: bool) -> [Entry; 16] {
    let mut row = [Entry::pack(Entry::FAST_MATCH_CLASS, 0, width); 16];
    let mut index = 0;
    while is_literal && index < row.len() {
        row[index] = Entry::pack(0, (index * width) as u16, width);
        index += 1;
    }
    row
}
