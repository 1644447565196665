//! Executes a queue, with one fixed-size copy for each fast entry.

use std::hint::{cold_path, select_unpredictable};
use std::ptr::with_exposed_provenance_mut;
use std::slice::{from_raw_parts, from_raw_parts_mut};

use super::entry::Entry;
use super::long_copy::{copy_long, repeat_pattern};
use super::queue::Queue;
use crate::kernel::copy_fixed;
use crate::kernel::decode::copy::{copy_exactly, copy_match_exactly};
use crate::simd::{TwoSegments, hide_value, hide_values};

/// The number of entries that share one check of the output capacity.
pub(super) const GROUP_LEN: usize = 8;

/// The maximum number of bytes that an entry reads or writes past its end.
pub(super) const MAX_OVERLENGTH: usize = 64;

/// An output buffer: `start <= position <= end` are in one slice, whose provenance is exposed.
#[derive(Clone, Copy)]
pub(super) struct Output {
    pub(super) start: *mut u8,
    pub(super) position: *mut u8,
    pub(super) end: *mut u8,
}

impl Output {
    #[inline(always)]
    pub(super) fn new(buffer: &mut [u8], position: usize) -> Self {
        assert!(position <= buffer.len());
        let start: *mut u8 = with_exposed_provenance_mut(buffer.as_mut_ptr().expose_provenance());
        Self {
            start,
            position: start.wrapping_add(position),
            end: start.wrapping_add(buffer.len()),
        }
    }

    #[inline(always)]
    pub(super) fn get_written_len(&self) -> usize {
        self.position.addr() - self.start.addr()
    }

    #[inline(always)]
    pub(super) fn get_remaining_capacity(&self) -> usize {
        self.end.addr() - self.position.addr()
    }

    /// Without the barrier, the compiler sums a group's lengths in a longer dependency chain.
    #[inline(always)]
    fn advance(&mut self, len: usize) {
        self.position = with_exposed_provenance_mut(hide_value(self.position.addr() + len));
    }
}

/// Copies `WIDTH` bytes, 16 or 32, for each fast entry regardless of its length.
pub(super) struct Executor<S, const WIDTH: usize> {
    simd: S,
    queue: Queue,
    output: Output,
    /// The number of slow entries that splitting would have made fast.
    long_entry_count: usize,
}

/// The limits for a fixed number of groups.
#[derive(Clone, Copy)]
pub(super) struct GroupLimits {
    /// The minimum offset of a fast match that starts within the output.
    min_offset: isize,
    /// The maximum output address from which all of the groups fit.
    max_address: usize,
}

impl<S: TwoSegments, const WIDTH: usize> Executor<S, WIDTH> {
    /// # Safety
    /// The invariants of `queue`, for `WIDTH`, and of `output` must hold while the executor exists.
    #[inline(always)]
    pub(super) unsafe fn new(simd: S, queue: Queue, output: Output) -> Self {
        // `execute_group` reads two entries as one `usize`.
        const { assert!(usize::BITS == 64 && cfg!(target_endian = "little")) };
        Self {
            simd,
            queue,
            output,
            long_entry_count: 0,
        }
    }

    /// Returns the limits for `group_count` groups, unless the queue is empty or the output nearly
    /// full.
    #[inline(always)]
    pub(super) fn get_limits(&self, group_count: usize) -> Option<GroupLimits> {
        let margin = group_count * GROUP_LEN * WIDTH + MAX_OVERLENGTH;
        let max_address = self.output.end.addr().saturating_sub(margin);
        (!self.queue.is_empty() && self.output.position.addr() <= max_address).then(|| {
            GroupLimits {
                min_offset: self.get_min_offset(),
                max_address,
            }
        })
    }

    /// Executes `GROUP_LEN` entries, or up to and including the first slow one. Returns false if it
    /// stopped before an entry that is invalid or too long for `limits`.
    ///
    /// # Safety
    /// `limits` must be from `get_limits`, with a `group_count` of at most `PADDING_COUNT /
    /// GROUP_LEN`, and be used for no more groups than that.
    #[inline(always)]
    pub(super) unsafe fn execute_group(&mut self, limits: GroupLimits) -> bool {
        let mut pair = 0;
        for index in 0..GROUP_LEN {
            // SAFETY: `head` was before `tail` at `get_limits`, so all groups end within the
            // padding. `position` was at most `max_address` then and after every slow entry, so
            // each fast entry has `WIDTH` bytes of output.
            unsafe {
                // Misaligned stores block the load ports, so one load reads two entries.
                pair = match index % 2 {
                    0 => hide_value(self.queue.head.add(index).cast::<usize>().read_unaligned())
                        as i64,
                    _ => pair >> 32,
                };
                if !self.try_copy_fast(Entry(pair as i32), limits.min_offset) {
                    self.queue.head = self.queue.head.add(index);
                    return self.try_execute_slow(limits);
                }
            }
        }
        self.queue.head = self.queue.head.wrapping_add(GROUP_LEN);
        true
    }

    /// Executes the remaining entries, and returns the output and the number of long entries.
    /// Returns `None` if an entry has an invalid distance or does not fit.
    #[inline(always)]
    pub(super) fn finish(mut self) -> Option<(Output, usize)> {
        while let Some(limits) = self.get_limits(1) {
            // SAFETY: each group has its own limits. One that returns false leaves `head` at an
            // entry that is not empty, and so before `tail`.
            unsafe {
                if !self.execute_group(limits) {
                    self.execute_exactly()?;
                }
            }
        }
        while !self.queue.is_empty() {
            let limits = GroupLimits {
                min_offset: self.get_min_offset(),
                max_address: self.output.end.addr().saturating_sub(MAX_OVERLENGTH),
            };
            let capacity = self.output.get_remaining_capacity();
            // SAFETY: `head` is before `tail`. The fast copy runs only with `WIDTH` bytes of
            // output, and `MAX_OVERLENGTH` bytes of output follow `max_address`, unless it is 0.
            unsafe {
                let entry = self.queue.head.read();
                if capacity >= WIDTH && self.try_copy_fast(entry, limits.min_offset) {
                    self.queue.head = self.queue.head.add(1);
                } else if !self.try_execute_slow(limits) {
                    self.execute_exactly()?;
                }
            }
        }
        Some((self.output, self.long_entry_count))
    }

    #[inline(always)]
    fn get_min_offset(&self) -> isize {
        !(self.output.get_written_len().min(Entry::MAX_DISTANCE) as isize)
    }

    /// Copies `entry`, unless it is slow or its offset is under `min_offset`.
    ///
    /// # Safety
    /// `entry` must be from the queue, `min_offset` from `get_min_offset`, and `WIDTH` bytes of
    /// output must remain.
    #[inline(always)]
    unsafe fn try_copy_fast(&mut self, entry: Entry, min_offset: isize) -> bool {
        // The barrier lets the shift overwrite its operand, which saves a move.
        let bits = hide_value(entry.0 as usize);
        let (bits, len) = hide_values((bits, bits & 0xff));
        let offset = bits as isize >> 8;
        if offset < min_offset {
            cold_path();
            return false;
        }
        // The same comparison, unsigned, distinguishes literals from matches.
        let is_literal = (offset as usize) < min_offset as usize;
        let base = select_unpredictable(is_literal, self.queue.span, self.output.position);
        // SAFETY: a match starts within the output, since `offset >= min_offset`, and before
        // `position`, which has `WIDTH` bytes. `span` has `MAX_OVERLENGTH` bytes after the
        // literals.
        unsafe { copy_fixed::<WIDTH>(base.offset(offset + 1), self.output.position) };
        self.output.advance(len);
        true
    }

    /// Executes the entry at `head`, unless its distance is 0 or it exceeds `limits`.
    ///
    /// # Safety
    /// `head` must be in the queue or its padding, and `MAX_OVERLENGTH` bytes of output must follow
    /// `limits.max_address`.
    #[inline(always)]
    unsafe fn try_execute_slow(&mut self, limits: GroupLimits) -> bool {
        // SAFETY: the caller guarantees one entry at `head`. The volatile read keeps the fast loop
        // from preserving the entry in a register.
        let entry = unsafe { self.queue.head.read_volatile() };
        let (len, destination) = (entry.len(), self.output.position);
        let Some(source) = self.find_source(entry, limits.min_offset) else {
            return false;
        };
        if destination.addr() + len > limits.max_address {
            return false;
        }
        // For literals this exceeds `len` or wraps, since the input is outside the output.
        let distance = destination.addr().wrapping_sub(source.addr());
        // SAFETY: `destination` has `len + MAX_OVERLENGTH` bytes. `source` has as many, in the span
        // or at a valid distance before `destination`.
        unsafe {
            if len <= distance.min(MAX_OVERLENGTH) {
                copy_fixed::<MAX_OVERLENGTH>(source, destination);
            } else if distance == 0 {
                return false;
            } else if distance < S::LANES {
                repeat_pattern(self.simd, destination, distance, len);
            } else {
                copy_long(source, destination, len);
            }
        }
        self.long_entry_count += usize::from(distance >= WIDTH);
        self.queue.head = self.queue.head.wrapping_add(1);
        self.output.advance(len);
        true
    }

    /// Executes the entry at `head` without writing past its end.
    ///
    /// # Safety
    /// `head` must be before `tail`.
    #[inline(always)]
    unsafe fn execute_exactly(&mut self) -> Option<()> {
        // SAFETY: the caller guarantees one entry at `head`.
        let entry = unsafe { self.queue.head.read() };
        let source = self.find_source(entry, self.get_min_offset())?;
        let (len, destination) = (entry.len(), self.output.position);
        let distance = destination.addr().wrapping_sub(source.addr());
        if distance == 0 || len > self.output.get_remaining_capacity() {
            return None;
        }
        // SAFETY: `source` and `destination` have `len` bytes each, as checked above. If they
        // overlap, both are in the output.
        unsafe {
            if len <= distance {
                copy_exactly(
                    from_raw_parts(source, len),
                    from_raw_parts_mut(destination, len),
                );
            } else {
                copy_match_exactly(
                    from_raw_parts_mut(destination.sub(distance), distance + len),
                    distance,
                );
            }
        }
        self.queue.head = self.queue.head.wrapping_add(1);
        self.output.advance(len);
        Some(())
    }

    /// Returns the address of the bytes that `entry` copies, unless its offset is under
    /// `min_offset`. For a match of distance 0 this is the output position.
    #[inline(always)]
    fn find_source(&self, entry: Entry, min_offset: isize) -> Option<*const u8> {
        let offset = entry.get_offset();
        let base = select_unpredictable(offset >= 0, self.queue.span, self.output.position);
        (offset >= min_offset).then_some(base.wrapping_offset(offset + 1))
    }
}
