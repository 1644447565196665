//! The vector parser of Snappy. It treats each element as a sequence with a match or with literals.
//!
//! Literals with a length byte, and matches with a four-byte distance, are irregular.

use super::entry::Entry;
use super::format::{ParseFormat, Sequence};
use super::window::{EntryColumns, IRREGULAR_STEP, Window};
use crate::kernel::Snappy;
use crate::kernel::decode::reader::Reader;
use crate::kernel::decode::snappy::{read_literal_len, read_match};
use crate::simd::{ByteVector, TwoSegments, make_table};

/// The maximum length of literals without a length byte.
const MAX_REGULAR_LITERAL_LEN: u8 = 60;

// These are indexed by the kind of an element. A match with a four-byte distance gets length 1, so
// that it is not split.
const BASE_STEPS: [u8; 32] = make_table([0, 0, 1, IRREGULAR_STEP]);
const LEN_MASKS: [u8; 32] = make_table([63, 7, 63, 0]);
const BASE_LENS: [u8; 32] = make_table([1, 4, 1, 1]);

// SAFETY: a regular element takes 2 to 61 bytes, and its literal entries cover exactly its
// literals. A segment has at most 8 elements, or 6 of at least 3 bytes with two entries each. An
// irregular element is never split, so it has one entry.
unsafe impl ParseFormat for Snappy {
    const IRREGULAR_ENTRY_COUNT: usize = 1;
    const IRREGULAR_OPCODE: u8 = 3;
    const DECLARES_LEN: bool = true;

    #[inline(always)]
    fn find_sequences_end(input: &[u8]) -> Option<usize> {
        Some(input.len())
    }

    #[inline(always)]
    fn read_sequence(reader: &mut Reader) -> Option<Sequence> {
        // The executor checks the lengths against the output.
        if let Some((distance, match_len)) = read_match(reader, usize::MAX).ok()? {
            return Some(Sequence {
                match_len,
                distance,
                literal_len: 0,
            });
        }
        let literal_len = read_literal_len(reader, usize::MAX).ok()?;
        reader.skip_literals(literal_len).ok()?;
        Some(Sequence {
            match_len: 0,
            distance: 0,
            literal_len,
        })
    }

    #[inline(always)]
    fn compute_steps<S: TwoSegments>(simd: S, bytes: &[u8]) -> ByteVector<S> {
        let tag = ByteVector::load(simd, bytes);
        let kind = tag & 3;
        // The low two bits of these tags are 0, so none enter the neighboring lane.
        let literal_field = (tag & kind.compare_eq(0)).shift_right_unmasked(2);
        let step = ByteVector::load(simd, &BASE_STEPS).look_up(kind) + literal_field;
        literal_field
            .compare_gt_signed(MAX_REGULAR_LITERAL_LEN - 1)
            .select(IRREGULAR_STEP, step)
    }

    #[inline(always)]
    unsafe fn push_entries<S: TwoSegments, const WIDTH: usize>(
        window: &Window<S>,
        tail: *mut Entry,
    ) -> (*mut Entry, u32) {
        let (simd, width) = (window.simd, WIDTH as u8);
        let tag = window.gather_byte(0);
        let kind = tag & 3;
        let is_match = kind.compare_gt_signed(0);
        let len_field =
            tag.shift_right_unmasked(2) & ByteVector::load(simd, &LEN_MASKS).look_up(kind);
        let len = len_field + ByteVector::load(simd, &BASE_LENS).look_up(kind);
        let distance_low = window.gather_byte(1);
        let distance_high = kind.compare_eq(1).select(tag >> 5, window.gather_byte(2));

        // With the wide copy, an element of up to 64 bytes is fast as two entries.
        let splits_elements = WIDTH == 32;
        let max_len = match splits_elements {
            true => is_match.select(2 * width, MAX_REGULAR_LITERAL_LEN),
            false => ByteVector::splat(simd, width),
        };
        let is_near = is_match & distance_high.compare_eq(0);
        let is_slow = len.compare_gt_signed(is_near.select(distance_low.min(max_len), max_len));
        let (offset_low, offset_high) = window.gather_offsets();
        let entries = EntryColumns {
            len,
            source_low: is_match.select(!distance_low, offset_low),
            source_high: is_match.select(!distance_high, offset_high),
            // Subtracting 2 makes either fast class a slow one.
            class: is_match + is_slow + is_slow,
        };
        if !splits_elements {
            // SAFETY: the caller guarantees 12 writable entries after those appended at `tail`.
            return (unsafe { window.push_single(tail, entries) }, 0);
        }
        let is_split = len.compare_gt_signed(width) & !is_slow;
        let first = EntryColumns {
            len: is_split.select(width, len),
            ..entries
        };
        // The second part of a match has the same distance, and that of literals a later offset.
        let source_increment = !is_match & width;
        let source_low = entries.source_low + source_increment;
        let has_carry = !entries.source_low.compare_le(source_low);
        let second = EntryColumns {
            len: len - width,
            source_low,
            source_high: entries.source_high - has_carry,
            class: entries.class,
        };
        // SAFETY: the caller guarantees 12 writable entries after those appended at `tail`, and at
        // most 6 elements of 3 bytes start in a segment.
        (
            unsafe { window.push_pairs(tail, first, second, is_split) },
            0,
        )
    }
}
