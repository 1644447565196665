//! The vector parser of LZO1X.
//!
//! A sequence is irregular if its match has a length byte outside `1..=222`, or if its literals and
//! their header take more than 60 bytes.

use super::entry::Entry;
use super::format::{ParseFormat, Sequence};
use super::window::{EntryColumns, IRREGULAR_STEP, MAX_STEP, Window};
use crate::kernel::Lzo1x;
use crate::kernel::decode::lzo1x::{END_MARKER, read_literal_len, read_match};
use crate::kernel::decode::reader::Reader;
use crate::simd::{ByteVector, TwoSegments, make_table};

/// The maximum length byte for which the length of an M3 match fits an entry.
const MAX_LENGTH_BYTE: u8 = Entry::MAX_LEN as u8 - 33;

/// The maximum length of the literals with their header. A match adds up to 2 to the step.
const MAX_RUN_LEN: u8 = MAX_STEP - 2;

/// The length of a literal run with its header, by opcode. Bit 7 means that a length byte follows.
const SHORT_RUN_LENS: [u8; 32] =
    make_table([0x80, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19]);

/// By literal field: added to the next opcode, this leaves bit 7 clear only if a literal run
/// follows.
const RUN_INDEX_BIASES: [u8; 32] = make_table([0x70, 0x80, 0x80, 0x80]);

// These are indexed by the high four bits of a match's opcode.
const LEN_MASKS: [u8; 32] = make_table([0, 7, 31, 31, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
const BASE_LENS: [u8; 32] = make_table([2, 2, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8]);

// SAFETY: a regular step is at most `MAX_RUN_LEN + 2`, and a literal entry covers the end of its
// sequence. A sequence with two entries takes at least 3 bytes, so a segment has at most 12
// entries. An irregular step implies literals, so it has two. `fix_entries` changes only M1
// matches: it lengthens one to 3 bytes only at a distance over 2048, and leaves a distance over 4
// above 4.
unsafe impl ParseFormat for Lzo1x {
    const IRREGULAR_ENTRY_COUNT: usize = 2;
    const IRREGULAR_OPCODE: u8 = 32;
    const DECLARES_LEN: bool = false;

    #[inline(always)]
    fn find_sequences_end(input: &[u8]) -> Option<usize> {
        input.strip_suffix(&END_MARKER).map(<[u8]>::len)
    }

    #[inline(always)]
    fn read_sequence(reader: &mut Reader) -> Option<Sequence> {
        let fields = read_match(reader).ok()??;
        let literal_len = read_literal_len(reader, fields.literal_field).ok()?;
        reader.skip_literals(literal_len).ok()?;
        Some(Sequence {
            match_len: fields.len,
            distance: fields.distance,
            literal_len,
        })
    }

    #[inline(always)]
    fn compute_steps<S: TwoSegments>(simd: S, bytes: &[u8]) -> ByteVector<S> {
        let opcode = ByteVector::load(simd, bytes);
        // M3 and M4 have a 16-bit operand, and a length byte if their opcode is 16, 24 or 32.
        let has_word = (opcode + 64).compare_gt_signed(79);
        let has_length_byte = opcode.compare_eq(32) | (opcode | 8).compare_eq(24);
        let literal_field = load_operand(simd, bytes, has_word, has_length_byte) & 3;
        let run_opcode = load_operand(simd, &bytes[2..], has_word, has_length_byte);
        let run_length_byte = load_operand(simd, &bytes[3..], has_word, has_length_byte);

        // The length of the literals with their header of 0, 1 or 2 bytes.
        let index = run_opcode
            .saturating_add(ByteVector::load(simd, &RUN_INDEX_BIASES).look_up(literal_field));
        let short_run_len = ByteVector::load(simd, &SHORT_RUN_LENS).look_up(index) | literal_field;
        let long_run_len = (run_length_byte - 1).saturating_add(21);
        let run_len = short_run_len
            .compare_lt_signed(0)
            .select(long_run_len, short_run_len);

        // Both conditions are in bit 7.
        let is_long_run = run_len.saturating_add(127 - MAX_RUN_LEN);
        let length_byte = ByteVector::load(simd, &bytes[1..]);
        let is_long_match = (length_byte + (127 + 256 - MAX_LENGTH_BYTE as usize) as u8)
            .compare_lt_signed((128 + 256 - MAX_LENGTH_BYTE as usize) as u8);
        let is_irregular = (is_long_run | has_length_byte & is_long_match).compare_lt_signed(0);
        // Subtracting a mask adds 1.
        is_irregular.select(IRREGULAR_STEP, run_len - has_word - has_length_byte)
    }

    #[inline(always)]
    unsafe fn push_entries<S: TwoSegments, const WIDTH: usize>(
        window: &Window<S>,
        tail: *mut Entry,
    ) -> (*mut Entry, u32) {
        let (simd, width) = (window.simd, WIDTH as u8);
        let (opcode, byte1) = (window.gather_byte(0), window.gather_byte(1));
        let (byte2, byte3) = (window.gather_byte(2), window.gather_byte(3));
        let kind = opcode >> 4;
        let len_mask = ByteVector::load(simd, &LEN_MASKS).look_up(kind);
        let (has_word, is_m4) = (len_mask.compare_gt_signed(0), kind.compare_eq(1));
        let has_length_byte = has_word & (opcode & len_mask).compare_eq(0);
        let match_len = has_length_byte.select(byte1 + len_mask, opcode & len_mask)
            + ByteVector::load(simd, &BASE_LENS).look_up(kind);

        // M1 gets the distance layout of M2 until `fix_entries`.
        let word_low = has_length_byte.select(byte2, byte1);
        let word_high = has_length_byte.select(byte3, byte2);
        let low_mask = has_word.select(63, 7);
        let field_low = has_word.select(word_low, opcode).shift_right_unmasked(2) & low_mask
            | has_word.select(
                word_high.shift_left_unmasked(6),
                byte1.shift_left_unmasked(3),
            ) & !low_mask;
        let field_high = has_word.select(
            word_high.shift_right_unmasked(2),
            byte1.shift_right_unmasked(5),
        ) & low_mask
            | is_m4 & opcode.shift_left_unmasked(3) & 64;
        // M4 adds 16384 and the others add 1. The end marker keeps distance 0, which is invalid
        // here.
        let distance_low = field_low + 1 + is_m4;
        let m4_increment = !(distance_low | field_high).compare_eq(0) & 64;
        let distance_high = field_high + is_m4.select(m4_increment, distance_low.compare_eq(0) & 1);
        let saturated_distance = distance_low | !distance_high.compare_eq(0);
        let is_fast = match_len.compare_le(saturated_distance.min(width));
        let matches = EntryColumns {
            len: match_len,
            source_low: !distance_low,
            source_high: !distance_high,
            class: is_fast | (Entry::FAST_MATCH_CLASS - 2),
        };

        // Adding a mask subtracts 1.
        let step = window.gather(window.steps);
        let run_len = step + has_word + has_length_byte;
        let literal_len = run_len + run_len.compare_gt_signed(3) + run_len.compare_gt_signed(20);
        let header_len_minus_one = step - literal_len + 1;
        let (offset_low, offset_high) = window.gather_offsets();
        let source_low = offset_low + header_len_minus_one;
        let has_no_carry = offset_low
            .saturating_add(header_len_minus_one)
            .compare_eq(source_low);
        let literals = EntryColumns {
            len: literal_len,
            source_low,
            source_high: offset_high + 1 + has_no_carry,
            class: literal_len.compare_gt_signed(width) & Entry::SLOW_LITERAL_CLASS,
        };

        // SAFETY: the caller guarantees 12 writable entries after those appended at `tail`, and at
        // most 6 sequences with literals start in a segment.
        let tail =
            unsafe { window.push_pairs(tail, matches, literals, run_len.compare_gt_signed(0)) };
        (
            tail,
            kind.compare_eq(0).to_bitmask() as u32 & window.get_sequence_bitmask(),
        )
    }

    /// Corrects the M1 matches, which are those of length 2 with a class from the vector parser.
    /// The loop is written for the compiler to vectorize, and runs backward so that it loads no
    /// entry that it has just stored.
    #[inline(always)]
    fn fix_entries(entries: &mut [Entry]) {
        for index in (0..(entries.len() - 1) / 8).rev() {
            let group = &mut entries[8 * index..][..9];
            let mut fixed = [Entry::EMPTY; 8];
            for (lane, entry) in fixed.iter_mut().enumerate() {
                *entry = fix_m1(group[lane], group[lane + 1]);
            }
            group[1..].copy_from_slice(&fixed);
        }
    }
}

/// Loads from `bytes`, one byte later in the lanes of `has_word` and two in those of
/// `has_length_byte`.
#[inline(always)]
fn load_operand<S: TwoSegments>(
    simd: S,
    bytes: &[u8],
    has_word: ByteVector<S>,
    has_length_byte: ByteVector<S>,
) -> ByteVector<S> {
    let without_length_byte = has_word.select(
        ByteVector::load(simd, &bytes[1..]),
        ByteVector::load(simd, bytes),
    );
    has_length_byte.select(ByteVector::load(simd, &bytes[2..]), without_length_byte)
}

#[inline(always)]
fn fix_m1(previous: Entry, entry: Entry) -> Entry {
    let is_m1 = entry.0 & 0x4000_00ff == 0x4000_0002;
    let is_after_run = previous.is_literal() & (previous.0 & 0xfc != 0);
    // The operand was shifted left by 3 bits in place of 2. The source field is `!distance`.
    let operand = ((!entry.0 >> 8 & 0xffff) - 1) >> 3;
    let correction = (operand << 2 << 8) + i32::from(is_after_run) * (1 - (2048 << 8));
    Entry(entry.0.wrapping_add(correction & -i32::from(is_m1)))
}
