//! The loop over the spans of a block, which chooses their length and the width of their copies.

use std::marker::PhantomData;
use std::mem::{MaybeUninit, swap};

use super::entry::Entry;
use super::executor::{Executor, MAX_OVERLENGTH, Output};
use super::format::ParseFormat;
use super::parser::{MAX_WINDOW_REACH, Parser, SPAN_MARGIN, Span};
use super::queue::{MAX_SPAN_LEN, Queue, QueueBuffer};
use super::split::split_long_entries;
use crate::kernel::decode::copy::WILDCOPY_OVERLENGTH;
use crate::kernel::decode::cursor::Cursor;
use crate::kernel::decode::reader::Reader;
use crate::simd::{ShuffleKernel, Tier, TwoSegments};

/// The first span is parsed without any execution to overlap, so it is short.
const FIRST_SPAN_LEN: usize = 512;

/// The last span is parsed from a padded copy of up to this many bytes, since windows and literal
/// copies read past their end.
const MAX_LAST_SPAN_LEN: usize = 768;

/// The widths of a fast copy. A misaligned store of 32 bytes costs nearly twice one of 16.
const NARROW_WIDTH: usize = 16;
const WIDE_WIDTH: usize = 32;

/// Above this mean entry length, the wide copy is faster. Switching back takes one byte less.
const MAX_NARROW_MEAN_LEN: usize = 8;

/// The minimum number of entries from which the width is chosen.
const MIN_WIDTH_SAMPLE_COUNT: usize = 256;

/// Before the first sample, the copy is wide if the compression ratio exceeds this.
const MAX_NARROW_RATIO: usize = 3;

/// Splitting long entries is faster if more than one in this many is long.
const SPLIT_INTERVAL: usize = 22;

/// Above these mean lengths of a sequence, the slow path is faster.
const MAX_MEAN_INPUT_LEN: usize = 16;
const MAX_MEAN_OUTPUT_LEN: usize = 60;

/// Whether the fast path may run again on this block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Resume {
    WhenDense,
    /// The tier has no vector parser, or the bitstream does not end in the usual way.
    Never,
    /// The bitstream is invalid or does not fit, which the slow path will report.
    Failed,
}

/// Whether the fast path is faster for `count` sequences or entries with these total lengths.
#[inline(always)]
pub(crate) fn is_dense(count: usize, input_len: usize, output_len: usize) -> bool {
    input_len <= MAX_MEAN_INPUT_LEN * count && output_len <= MAX_MEAN_OUTPUT_LEN * count
}

/// Advances `cursor` to the end of the last sequence, or until the slow path is needed or faster.
/// It is passed by value so that the caller can keep it in registers.
#[inline(always)]
pub(crate) fn decode_spans<F: ParseFormat>(tier: Tier, mut cursor: Cursor) -> (Cursor, Resume) {
    let resume = tier.run_with_shuffle(DecodeSpans::<F>(&mut cursor, PhantomData));
    (cursor, resume.unwrap_or(Resume::Never))
}

struct DecodeSpans<'a, 'b, F>(&'a mut Cursor<'b>, PhantomData<F>);

impl<F: ParseFormat> ShuffleKernel for DecodeSpans<'_, '_, F> {
    type Output = Resume;

    #[inline(never)]
    fn run<S: TwoSegments>(self, simd: S) -> Resume {
        let cursor = self.0;
        let mut buffers = [QueueBuffer::UNINITIALIZED; 2];
        let mut last_span_buffer = [MaybeUninit::uninit(); _];
        let mut pipeline = Pipeline::<F, S> {
            simd,
            reader: cursor.reader,
            queue: Queue::EMPTY,
            queue_reader: cursor.reader,
            buffers: buffers.each_mut().map(QueueBuffer::as_mut_ptr),
            output: Output::new(cursor.output, cursor.output_position),
            is_wide: cursor.get_remaining_capacity() / MAX_NARROW_RATIO
                > cursor.reader.get_remaining_len(),
            format: PhantomData,
        };
        let resume = pipeline.decode(cursor.wildcopy_end, &mut last_span_buffer);
        cursor.reader = pipeline.queue_reader;
        cursor.output_position = pipeline.output.get_written_len();
        resume.unwrap_or(Resume::Failed)
    }
}

type LastSpanBuffer = [MaybeUninit<u8>; MAX_LAST_SPAN_LEN + 1 + SPAN_MARGIN];

/// The result of one step of the pipeline.
struct SpanReport {
    /// Whether the sequence after the new queue needs the slow path.
    is_blocked: bool,
    /// The number of entries of the executed queue that splitting would have made fast.
    long_entry_count: usize,
}

/// A queue that is parsed and not yet executed, and the input that follows it.
struct Pipeline<'a, F, S> {
    simd: S,
    /// At the end of the queue's input.
    reader: Reader<'a>,
    /// Its fast entries are fast for the width that `is_wide` selects.
    queue: Queue,
    /// At the start of the queue's input, which corresponds to the position of `output`.
    queue_reader: Reader<'a>,
    /// The first is free, and `queue` is in the second.
    buffers: [*mut Entry; 2],
    output: Output,
    is_wide: bool,
    format: PhantomData<F>,
}

impl<F: ParseFormat, S: TwoSegments> Pipeline<'_, F, S> {
    /// Returns `None` if the input is invalid or does not fit the output.
    #[inline(always)]
    fn decode(
        &mut self,
        wildcopy_end: usize,
        last_span_buffer: &mut LastSpanBuffer,
    ) -> Option<Resume> {
        // Sequences that end before this can read and write `MAX_OVERLENGTH` bytes past their end.
        let safe_end = wildcopy_end
            .saturating_sub((MAX_OVERLENGTH - WILDCOPY_OVERLENGTH) * 5 / 4)
            .min(self.reader.input.len().saturating_sub(MAX_OVERLENGTH));
        let (mut max_span_len, mut is_splitting) = (FIRST_SPAN_LEN, false);
        while self.reader.get_remaining_len() > MAX_LAST_SPAN_LEN {
            let safe_len = safe_end.saturating_sub(self.reader.position);
            if safe_len <= MAX_WINDOW_REACH {
                return Some(Resume::Never);
            }
            let span = Span {
                bytes: self.reader.input[self.reader.position..].as_ptr(),
                len: max_span_len.min(safe_len - MAX_WINDOW_REACH),
                max_irregular_end: safe_len,
            };
            max_span_len = MAX_SPAN_LEN.min(2 * max_span_len);

            // These describe the queue that `advance` executes.
            let (entry_count, output_start) = (self.queue.len(), self.output.get_written_len());
            // SAFETY: the input has `safe_len + MAX_OVERLENGTH` bytes at `span.bytes`, which is at
            // least `span.len + SPAN_MARGIN`.
            let SpanReport {
                is_blocked,
                long_entry_count,
            } = unsafe { self.advance(&span)? };
            let output_len = self.output.get_written_len() - output_start;

            // The input length is known one span earlier than the output length.
            let input_len = self.reader.position - self.queue_reader.position;
            if is_blocked
                || !is_dense(self.queue.len(), input_len, 0)
                || !is_dense(entry_count, 0, output_len)
            {
                self.drain()?;
                return Some(Resume::WhenDense);
            }
            let needs_wide =
                output_len > entry_count * (MAX_NARROW_MEAN_LEN - usize::from(self.is_wide));
            if needs_wide != self.is_wide && entry_count >= MIN_WIDTH_SAMPLE_COUNT {
                self.drain()?;
                self.is_wide = needs_wide;
            } else if is_splitting || long_entry_count * SPLIT_INTERVAL > entry_count {
                is_splitting = self.split_long_entries() * SPLIT_INTERVAL > self.queue.len();
            }
        }
        self.decode_last_span(last_span_buffer)
    }

    /// Decodes up to the end of the last sequence, from a copy that ends with an irregular opcode.
    #[inline(always)]
    fn decode_last_span(&mut self, buffer: &mut LastSpanBuffer) -> Option<Resume> {
        let input = &self.reader.input[self.reader.position..];
        let Some(len) = F::find_sequences_end(input) else {
            return Some(Resume::Never);
        };
        buffer[..len].write_copy_of_slice(&input[..len]);
        buffer[len].write(F::IRREGULAR_OPCODE);
        buffer[len + 1..][..SPAN_MARGIN].fill(MaybeUninit::new(0));
        let span = Span {
            bytes: buffer.as_ptr().cast(),
            len: len + 1,
            max_irregular_end: len,
        };
        let end_position = self.reader.position + len;
        // SAFETY: `buffer` has `len + 1 + SPAN_MARGIN` initialized bytes, and outlives the queue.
        unsafe { self.advance(&span)? };
        if self.reader.position > end_position {
            // The last sequence includes the irregular opcode, so its entries are not executed.
            return Some(Resume::Never);
        }
        if !F::DECLARES_LEN {
            // Nothing may be written past the uncompressed length, which is now known.
            // SAFETY: the queue was just filled.
            let output_len = unsafe { self.queue.sum_lengths() };
            let capacity = self.output.get_remaining_capacity().min(output_len);
            self.output.end = self.output.position.wrapping_add(capacity);
        }
        self.drain()?;
        Some(Resume::WhenDense)
    }

    /// Executes the queue, and leaves it empty.
    #[inline(always)]
    fn drain(&mut self) -> Option<()> {
        self.simd.run_with_features(
            #[inline(always)]
            || {
                // SAFETY: `queue` was parsed for this width, and its buffer and its span are
                // unchanged.
                let finished = unsafe {
                    match self.is_wide {
                        true => Executor::<S, WIDE_WIDTH>::new(self.simd, self.queue, self.output)
                            .finish(),
                        false => {
                            Executor::<S, NARROW_WIDTH>::new(self.simd, self.queue, self.output)
                                .finish()
                        }
                    }
                };
                self.output.position = finished?.0.position;
                (self.queue, self.queue_reader) = (Queue::EMPTY, self.reader);
                Some(())
            },
        )
    }

    /// Executes the queue, and replaces it with the entries of `span`.
    ///
    /// # Safety
    /// `span` must have the readable bytes that it documents, until its queue is executed.
    #[inline(always)]
    unsafe fn advance(&mut self, span: &Span) -> Option<SpanReport> {
        // SAFETY: the caller guarantees the bytes of `span`, and `is_wide` is the width of the
        // queue.
        unsafe {
            match self.is_wide {
                true => self.advance_with_width::<WIDE_WIDTH>(span),
                false => self.advance_with_width::<NARROW_WIDTH>(span),
            }
        }
    }

    /// # Safety
    /// As for `advance`, and the queue must have been parsed for `WIDTH`.
    #[inline(always)]
    unsafe fn advance_with_width<const WIDTH: usize>(&mut self, span: &Span) -> Option<SpanReport> {
        self.simd.run_with_features(
            #[inline(always)]
            || {
                // SAFETY: the caller guarantees the bytes of `span` and the width of `queue`, which
                // is not in `buffers[0]`.
                let (parsed, (output, long_entry_count)) = unsafe {
                    let mut executor = Executor::new(self.simd, self.queue, self.output);
                    let parsed = Parser::<F, S, WIDTH>::parse_span(
                        self.simd,
                        &self.reader,
                        *span,
                        self.buffers[0],
                        &mut executor,
                        self.queue.len(),
                    );
                    (parsed, executor.finish()?)
                };
                (self.queue, self.queue_reader) = (parsed.queue, self.reader);
                self.output.position = output.position;
                self.reader.position += parsed.end_offset;
                self.reader.last_literal_len = parsed.last_literal_len;
                self.buffers.swap(0, 1);
                Some(SpanReport {
                    is_blocked: parsed.is_blocked,
                    long_entry_count,
                })
            },
        )
    }

    /// Splits the long entries of the queue, and returns their count.
    #[inline(always)]
    fn split_long_entries(&mut self) -> usize {
        let (simd, is_wide, queue) = (self.simd, self.is_wide, &mut self.queue);
        let [free_buffer, queue_buffer] = &mut self.buffers;
        swap(free_buffer, queue_buffer);
        let buffer = *queue_buffer;
        simd.run_with_features(
            // SAFETY: `queue` was parsed for this width, and `buffer` was the free one.
            #[inline(always)]
            move || unsafe {
                match is_wide {
                    true => split_long_entries::<S, WIDE_WIDTH>(simd, queue, buffer),
                    false => split_long_entries::<S, NARROW_WIDTH>(simd, queue, buffer),
                }
            },
        )
    }
}
