//! The entries of one span.

use std::mem::MaybeUninit;

use super::entry::Entry;
use crate::simd::SEGMENT_LEN;

/// The maximum number of input bytes whose windows fill one queue.
pub(super) const MAX_SPAN_LEN: usize = 4096;

/// The most entries from the sequences that start in one segment: six of three bytes each, with a
/// match and one literal.
pub(super) const MAX_SEGMENT_ENTRY_COUNT: usize = 12;

/// The most entries that the scalar parser adds to one span.
pub(super) const MAX_IRREGULAR_ENTRY_COUNT: usize = 128;

pub(super) const MAX_ENTRY_COUNT: usize =
    MAX_SPAN_LEN / SEGMENT_LEN * MAX_SEGMENT_ENTRY_COUNT + MAX_IRREGULAR_ENTRY_COUNT;

/// The number of empty entries after every queue, so that loops can read whole groups.
pub(super) const PADDING_COUNT: usize = 64;

/// Memory for a queue: one entry before it, its entries, their padding, and the unspecified entries
/// that whole-vector stores write past the tail.
pub(super) struct QueueBuffer([MaybeUninit<Entry>; 1 + MAX_ENTRY_COUNT + 2 * PADDING_COUNT]);

impl QueueBuffer {
    pub(super) const UNINITIALIZED: Self = Self([MaybeUninit::uninit(); _]);

    /// Returns the address for the first entry of a queue.
    #[inline(always)]
    pub(super) fn as_mut_ptr(&mut self) -> *mut Entry {
        self.0.as_mut_ptr().wrapping_add(1).cast()
    }
}

/// Entries that are ready to execute.
///
/// Unless the queue is empty, `head..tail` and `PADDING_COUNT` empty entries after it are in one
/// [`QueueBuffer`], and `span` is readable up to `MAX_OVERLENGTH` bytes past the literals of every
/// entry. The fast entries are fast for the width with which they are executed.
#[derive(Clone, Copy)]
pub(super) struct Queue {
    /// May pass `tail`, into the padding.
    pub(super) head: *const Entry,
    pub(super) tail: *const Entry,
    /// The input to which the offsets of literals refer.
    pub(super) span: *const u8,
}

impl Queue {
    pub(super) const EMPTY: Self = Self {
        head: std::ptr::dangling(),
        tail: std::ptr::dangling(),
        span: std::ptr::null(),
    };

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.head >= self.tail
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.tail.addr().saturating_sub(self.head.addr()) / size_of::<Entry>()
    }

    /// Returns the number of bytes that the entries write.
    ///
    /// # Safety
    /// The queue's buffer must be unchanged since the queue was filled.
    #[inline(always)]
    pub(super) unsafe fn sum_lengths(&self) -> usize {
        let count = self.len().next_multiple_of(PADDING_COUNT / 2);
        // SAFETY: `count` exceeds `self.len()` by less than the `PADDING_COUNT` entries at `tail`.
        let entries = unsafe { std::slice::from_raw_parts(self.head, count) };
        entries.iter().map(|entry| entry.len() as u32).sum::<u32>() as usize
    }
}
