//! Parses one span into a queue, while the executor copies the entries of the previous span.

use std::marker::PhantomData;
use std::slice;

use super::entry::Entry;
use super::executor::{Executor, GROUP_LEN, MAX_OVERLENGTH};
use super::format::{ParseFormat, Sequence};
use super::queue::{MAX_ENTRY_COUNT, MAX_IRREGULAR_ENTRY_COUNT, PADDING_COUNT, Queue};
use super::window::{SequenceFinder, WINDOW_LEN, Window, WindowBytes};
use crate::kernel::decode::reader::Reader;
use crate::simd::TwoSegments;

/// A regular sequence ends less than this many bytes after the start of its window.
pub(super) const MAX_WINDOW_REACH: usize = 2 * WINDOW_LEN;

/// The number of bytes that must be readable after the `len` of a span.
pub(super) const SPAN_MARGIN: usize = MAX_WINDOW_REACH + MAX_OVERLENGTH;

/// The maximum length of an irregular sequence in a queue. The slow path copies longer ones faster.
const MAX_IRREGULAR_LEN: usize = 2048;

/// Above this many entries per window, the executor runs three groups per window in place of two.
const MAX_TWO_GROUP_ENTRY_COUNT: usize = 18;
const MAX_GROUP_COUNT: usize = 3;
const _: () = assert!(MAX_GROUP_COUNT * GROUP_LEN <= PADDING_COUNT);

/// The input of one queue, from the reader's position on.
#[derive(Clone, Copy)]
pub(super) struct Span {
    /// The input or a copy of it, readable for `len + SPAN_MARGIN` bytes.
    pub(super) bytes: *const u8,
    /// Windows start at offsets under this, which is at most `MAX_SPAN_LEN`.
    pub(super) len: usize,
    /// The maximum end offset of an irregular sequence. `MAX_OVERLENGTH` readable bytes follow it.
    pub(super) max_irregular_end: usize,
}

/// A parsed span.
pub(super) struct ParsedSpan {
    pub(super) queue: Queue,
    /// The offset of the first sequence that is not in the queue.
    pub(super) end_offset: usize,
    pub(super) last_literal_len: usize,
    /// Whether no queue can hold the sequence at `end_offset`.
    pub(super) is_blocked: bool,
}

pub(super) struct Parser<F, S: TwoSegments, const WIDTH: usize> {
    simd: S,
    span: Span,
    /// The offset of the next window.
    offset: usize,
    tail: *mut Entry,
    /// Not 0 if the entries need `F::fix_entries`.
    fix_bitmask: u32,
    format: PhantomData<F>,
}

impl<F: ParseFormat, S: TwoSegments, const WIDTH: usize> Parser<F, S, WIDTH> {
    /// Parses `span`, which starts at the position of `reader`, into `buffer`. Meanwhile `executor`
    /// executes part of its queue of `pending_count` entries.
    ///
    /// # Safety
    /// `span` must have the readable bytes that it documents, and `buffer` must be from a
    /// `QueueBuffer` that `executor` does not use.
    #[inline(always)]
    pub(super) unsafe fn parse_span(
        simd: S,
        reader: &Reader,
        span: Span,
        buffer: *mut Entry,
        executor: &mut Executor<S, WIDTH>,
        pending_count: usize,
    ) -> ParsedSpan {
        let mut parser = Self {
            simd,
            span,
            offset: 0,
            tail: buffer,
            fix_bitmask: 0,
            format: PhantomData,
        };
        let runs_three_groups = pending_count * WINDOW_LEN > MAX_TWO_GROUP_ENTRY_COUNT * span.len;
        let (mut end_offset, mut irregular_entry_count, mut is_blocked) = (0, 0, false);
        // SAFETY: a `QueueBuffer` has one entry before `buffer`, so one precedes every `tail`. The
        // sequences of each input byte are appended once, which leaves `MAX_IRREGULAR_ENTRY_COUNT`
        // entries for the scalar parser. `2 * PADDING_COUNT` entries follow those.
        unsafe {
            buffer
                .sub(1)
                .write(Entry::pack(0, 0, reader.last_literal_len.min(4)));
            while end_offset < span.len {
                let finder = parser.parse_windows(end_offset, executor, runs_three_groups);
                end_offset = finder.get_offset(parser.offset);
                if !finder.is_at_irregular() {
                    break;
                }
                parser.tail = parser.tail.sub(F::IRREGULAR_ENTRY_COUNT);
                let Some((sequence, next_offset)) = parser.read_irregular(reader, end_offset)
                else {
                    is_blocked = true;
                    break;
                };
                irregular_entry_count += sequence.match_len.div_ceil(Entry::MAX_LEN)
                    + sequence.literal_len.div_ceil(Entry::MAX_LEN);
                if irregular_entry_count > MAX_IRREGULAR_ENTRY_COUNT {
                    break;
                }
                parser.push_irregular(sequence, next_offset);
                end_offset = next_offset;
            }
            debug_assert!(parser.tail.offset_from_unsigned(buffer) <= MAX_ENTRY_COUNT);
            parser
                .tail
                .cast::<[Entry; PADDING_COUNT]>()
                .write([Entry::EMPTY; _]);
            if parser.fix_bitmask != 0 {
                let count = parser
                    .tail
                    .offset_from_unsigned(buffer)
                    .next_multiple_of(GROUP_LEN);
                F::fix_entries(slice::from_raw_parts_mut(buffer.sub(1), 1 + count));
            }
            ParsedSpan {
                queue: Queue {
                    head: buffer,
                    tail: parser.tail,
                    span: span.bytes,
                },
                end_offset,
                last_literal_len: parser.tail.sub(1).read().get_literal_len(),
                is_blocked,
            }
        }
    }

    /// Parses from `start_offset` to the end of the span, or up to and including an irregular
    /// sequence.
    ///
    /// # Safety
    /// The queue's buffer must have the capacity for the rest of the span.
    #[inline(always)]
    unsafe fn parse_windows(
        &mut self,
        start_offset: usize,
        executor: &mut Executor<S, WIDTH>,
        runs_three_groups: bool,
    ) -> SequenceFinder<S> {
        let mut finder = SequenceFinder::new(self.simd, start_offset % WINDOW_LEN);
        self.offset = start_offset / WINDOW_LEN * WINDOW_LEN;
        // SAFETY: each window starts before `span.len`, and runs at most `MAX_GROUP_COUNT` groups.
        unsafe {
            while self.has_window(&finder)
                && let Some(limits) = executor.get_limits(MAX_GROUP_COUNT)
            {
                // A group that stops at an invalid entry makes no progress, and `finish` reports
                // it.
                self.parse_window(
                    &mut finder,
                    #[inline(always)]
                    |stage| {
                        if stage > 0 || runs_three_groups {
                            executor.execute_group(limits);
                        }
                    },
                );
            }
            while self.has_window(&finder) {
                self.parse_window(&mut finder, |_| ());
            }
        }
        finder
    }

    #[inline(always)]
    fn has_window(&self, finder: &SequenceFinder<S>) -> bool {
        self.offset < self.span.len && !finder.is_at_irregular()
    }

    /// Parses one window in three stages, and calls `after_stage` with the index of each.
    ///
    /// # Safety
    /// `offset` must be under `span.len`, and the queue's buffer must have the capacity for the
    /// window.
    #[inline(always)]
    unsafe fn parse_window(
        &mut self,
        finder: &mut SequenceFinder<S>,
        mut after_stage: impl FnMut(usize),
    ) {
        let (simd, offset) = (self.simd, self.offset);
        // SAFETY: `offset < span.len`, and `SPAN_MARGIN` exceeds the size of `WindowBytes`.
        let bytes: &WindowBytes = unsafe { &*self.span.bytes.add(offset).cast() };
        let steps = [
            F::compute_steps(simd, bytes).schedule_barrier(),
            F::compute_steps(simd, &bytes[S::LANES..]).schedule_barrier(),
        ];
        after_stage(0);
        let positions = finder.list_positions(simd, steps);
        after_stage(1);
        let window = Window {
            simd,
            bytes,
            offset,
            steps,
            positions,
        };
        // SAFETY: the caller guarantees the window's entries at `tail`, and the padding follows
        // them.
        let (tail, fix_bitmask) = unsafe { F::push_entries::<S, WIDTH>(&window, self.tail) };
        self.tail = tail;
        self.fix_bitmask |= fix_bitmask;
        self.offset += WINDOW_LEN;
        after_stage(2);
    }

    /// Returns the sequence at `offset` and its end offset, if it is valid and a queue can hold it.
    ///
    /// # Safety
    /// An initialized entry must precede `tail`.
    #[inline(always)]
    unsafe fn read_irregular(
        &self,
        span_reader: &Reader,
        offset: usize,
    ) -> Option<(Sequence, usize)> {
        if offset >= self.span.max_irregular_end {
            return None;
        }
        let mut reader = Reader {
            position: span_reader.position + offset,
            // SAFETY: the caller guarantees one entry before `tail`.
            last_literal_len: unsafe { self.tail.sub(1).read() }.get_literal_len(),
            ..*span_reader
        };
        let sequence = F::read_sequence(&mut reader)?;
        let end_offset = reader.position - span_reader.position;
        let fits_queue = sequence.match_len.max(sequence.literal_len) <= MAX_IRREGULAR_LEN
            && sequence.distance <= Entry::MAX_DISTANCE
            && end_offset <= self.span.max_irregular_end;
        fits_queue.then_some((sequence, end_offset))
    }

    /// Appends slow entries of up to `Entry::MAX_LEN` bytes. The shortest part of the literals is
    /// the first, since an M1 match depends on the length of the entry before it.
    ///
    /// # Safety
    /// The queue's buffer must have the capacity for these entries.
    #[inline(always)]
    unsafe fn push_irregular(&mut self, sequence: Sequence, end_offset: usize) {
        let Sequence {
            mut match_len,
            distance,
            mut literal_len,
        } = sequence;
        let take_part = |len: &mut usize| {
            let part_len = (*len - 1) % Entry::MAX_LEN + 1;
            *len -= part_len;
            part_len
        };
        while match_len + literal_len > 0 {
            let entry = match match_len {
                0 => {
                    Entry::new_slow_literals(end_offset - literal_len, take_part(&mut literal_len))
                }
                _ => Entry::new_slow_match(distance, take_part(&mut match_len)),
            };
            // SAFETY: the caller guarantees one entry at `tail` for each part.
            unsafe {
                self.tail.write(entry);
                self.tail = self.tail.add(1);
            }
        }
    }
}
