//! Finds the sequences that start in 64 bytes of input, and packs their entries into a queue.
//!
//! The encoded length of a sequence depends only on its own bytes, so a format computes it for
//! *every* position. That gives each position its successor. Pointer doubling then follows the
//! successors from the one known start: three shuffles list up to eight sequences in each segment.
//!
//! Positions are biased by [`POSITION_BIAS`]. One past the end of its segment then has bit 7 set,
//! and a shuffle with it as the index returns 0.

use super::entry::Entry;
use crate::simd::{ByteVector, SEGMENT_LEN, TwoSegments, hide_value};

pub(super) const WINDOW_LEN: usize = 4 * SEGMENT_LEN;

/// A window, and the rest of the header of a sequence that starts at its last byte.
pub(super) type WindowBytes = [u8; WINDOW_LEN + 5];

/// A **step** is the encoded length of a sequence minus this, the minimum of both formats.
const MIN_SEQUENCE_LEN: u8 = 2;

/// The maximum step of a regular sequence.
pub(super) const MAX_STEP: u8 = 62;

/// The step of an **irregular** sequence, which only the scalar parser can read.
pub(super) const IRREGULAR_STEP: u8 = 0x7e;

const POSITION_BIAS: u8 = 0x80 - SEGMENT_LEN as u8;

/// The successor of an irregular sequence at the start of a window, relative to the next window.
/// It exceeds that of any regular sequence.
const IRREGULAR_EXIT: u8 = POSITION_BIAS + MIN_SEQUENCE_LEN + IRREGULAR_STEP - WINDOW_LEN as u8;
const _: () = assert!(POSITION_BIAS + MIN_SEQUENCE_LEN + MAX_STEP <= IRREGULAR_EXIT);

/// The biased successor of each position for a step of 0.
const MIN_SUCCESSORS: [u8; 32] = {
    let mut successors = [0; _];
    let mut lane = 0;
    while lane < successors.len() {
        successors[lane] = POSITION_BIAS + MIN_SEQUENCE_LEN + (lane % SEGMENT_LEN) as u8;
        lane += 1;
    }
    successors
};

/// For each gathered lane: a biased position minus the offset in the window.
const GATHERED_BIASES: [u8; 32] = {
    let mut biases = [0; _];
    let mut lane = 0;
    while lane < biases.len() {
        biases[lane] = POSITION_BIAS - [0, 2, 1, 3][lane / 8] * SEGMENT_LEN as u8;
        lane += 1;
    }
    biases
};

/// For each bitmask of the sequences in a segment that have a second entry: the order of the
/// entries. Sequence `n` has its first at index `n`, and its second at `n + 8`.
static ENTRY_ORDERS: [[u8; SEGMENT_LEN]; 256] = {
    let mut orders = [[0; SEGMENT_LEN]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (bitmask, sequence): (usize, usize) = (index / 8, index % 8);
        let first = sequence + (bitmask % (1 << sequence)).count_ones() as usize;
        orders[bitmask][first] = sequence as u8;
        orders[bitmask][first + 1] = sequence as u8 + 8;
        index += 1;
    }
    orders
};

/// Follows the chain of sequences from one window to the next.
pub(super) struct SequenceFinder<S: TwoSegments> {
    /// In every lane: the biased position of the next sequence, relative to the next segment.
    start: ByteVector<S::Segment>,
    /// One lane of `start`.
    exit: usize,
}

impl<S: TwoSegments> SequenceFinder<S> {
    /// Starts at `position`, under `WINDOW_LEN`, in the next window.
    #[inline(always)]
    pub(super) fn new(simd: S, position: usize) -> Self {
        let exit = POSITION_BIAS + position as u8;
        Self {
            start: ByteVector::splat(simd.to_segment_simd(), exit),
            exit: exit.into(),
        }
    }

    /// Whether the last window ended with an irregular sequence.
    #[inline(always)]
    pub(super) fn is_at_irregular(&self) -> bool {
        self.exit >= IRREGULAR_EXIT.into()
    }

    /// Returns the offset of the irregular sequence, or else of the first one after the last
    /// window.
    #[inline(always)]
    pub(super) fn get_offset(&self, next_window_offset: usize) -> usize {
        let bias = match self.is_at_irregular() {
            true => usize::from(IRREGULAR_EXIT) + WINDOW_LEN,
            false => POSITION_BIAS.into(),
        };
        next_window_offset + self.exit - bias
    }

    /// Returns the biased positions of a window's sequences, in the low 8 lanes of each segment.
    /// The first with bit 7 set ends a segment's list.
    #[inline(always)]
    pub(super) fn list_positions(
        &mut self,
        simd: S,
        steps: [ByteVector<S>; 2],
    ) -> [ByteVector<S>; 2] {
        let first = self.list_vector(simd, steps[0]).schedule_barrier();
        let second = self.list_vector(simd, steps[1]).schedule_barrier();
        self.exit = hide_value(self.start.get_first_lane().into());
        [first, second]
    }

    #[inline(always)]
    fn list_vector(&mut self, simd: S, steps: ByteVector<S>) -> ByteVector<S> {
        // `nextN` is the position N sequences later, or the first outside the segment.
        let next1 = steps + ByteVector::load(simd, &MIN_SUCCESSORS);
        let next2 = next1.look_up(next1).max(next1);
        let next4 = next2.look_up(next2).max(next2);
        let [low_exits, high_exits] = next4.look_up(next4).max(next4).split();

        let low_start = self.start;
        let high_start = low_exits.look_up(low_start).max(low_start) - SEGMENT_LEN as u8;
        self.start = high_exits.look_up(high_start).max(high_start) - SEGMENT_LEN as u8;

        let positions = ByteVector::join(simd, low_start, high_start);
        let [positions, _] = positions.zip::<1>(next1.look_up(positions));
        let [positions, _] = positions.zip::<2>(next2.look_up(positions));
        positions.zip::<4>(next4.look_up(positions))[0]
    }
}

/// The sequences of a window.
///
/// A **gathered** vector has one lane for each possible sequence: eight each for the segments 0, 2,
/// 1 and 3, in this order.
pub(crate) struct Window<'a, S: TwoSegments> {
    pub(super) simd: S,
    pub(super) bytes: &'a WindowBytes,
    /// Of the window in its span; a multiple of `WINDOW_LEN`.
    pub(super) offset: usize,
    pub(super) steps: [ByteVector<S>; 2],
    pub(super) positions: [ByteVector<S>; 2],
}

/// The four bytes of some entries, one entry in each lane.
#[derive(Clone, Copy)]
pub(super) struct EntryColumns<S: TwoSegments> {
    pub(super) len: ByteVector<S>,
    pub(super) source_low: ByteVector<S>,
    pub(super) source_high: ByteVector<S>,
    pub(super) class: ByteVector<S>,
}

impl<S: TwoSegments> Window<'_, S> {
    /// Gathers the byte at `index` in each sequence.
    #[inline(always)]
    pub(super) fn gather_byte(&self, index: usize) -> ByteVector<S> {
        let first = ByteVector::load(self.simd, &self.bytes[index..]);
        self.gather([
            first,
            ByteVector::load(self.simd, &self.bytes[S::LANES + index..]),
        ])
    }

    /// Gathers from vectors that have a lane for each position.
    #[inline(always)]
    pub(super) fn gather(&self, [first, second]: [ByteVector<S>; 2]) -> ByteVector<S> {
        first
            .look_up(self.positions[0])
            .zip::<8>(second.look_up(self.positions[1]))[0]
    }

    /// Gathers the low and the high byte of each sequence's offset in the span.
    #[inline(always)]
    pub(super) fn gather_offsets(&self) -> (ByteVector<S>, ByteVector<S>) {
        let low = self.gather_positions() - ByteVector::load(self.simd, &GATHERED_BIASES)
            + self.offset as u8;
        (low, ByteVector::splat(self.simd, (self.offset >> 8) as u8))
    }

    /// Returns a bit for each gathered lane that has a sequence.
    #[inline(always)]
    pub(super) fn get_sequence_bitmask(&self) -> u32 {
        const HIGH_BITS: u32 = 0x8080_8080;
        let ends = self.gather_positions().compare_lt_signed(0).to_bitmask() as u32;
        // Subtracting 1 from each byte sets the bits under its first end.
        let decremented = ((ends | HIGH_BITS) - 0x0101_0101) ^ (!ends & HIGH_BITS);
        decremented & !ends
    }

    #[inline(always)]
    fn gather_positions(&self) -> ByteVector<S> {
        self.positions[0].zip::<8>(self.positions[1])[0]
    }

    /// Appends one entry for each sequence, and returns the new tail.
    ///
    /// # Safety
    /// Eight entries must be writable after those that this appends at `tail`.
    #[inline(always)]
    pub(super) unsafe fn push_single(
        &self,
        tail: *mut Entry,
        entries: EntryColumns<S>,
    ) -> *mut Entry {
        let tails = get_segment_tails(tail, self.get_sequence_bitmask(), 0);
        let [low, high] = entries.zip_words();
        // SAFETY: each call writes 8 entries at two of `tails`, which are at most the new tail.
        unsafe {
            self.write_eight(low, tails[0], tails[1], None);
            self.write_eight(high, tails[2], tails[3], None);
        }
        tails[4]
    }

    /// Appends `first` for each sequence, followed by `second` where the mask `has_second` is set.
    /// Returns the new tail.
    ///
    /// # Safety
    /// Twelve entries must be writable after those that this appends at `tail`. No segment may have
    /// more than twelve entries.
    #[inline(always)]
    pub(super) unsafe fn push_pairs(
        &self,
        tail: *mut Entry,
        first: EntryColumns<S>,
        second: EntryColumns<S>,
        has_second: ByteVector<S>,
    ) -> *mut Entry {
        let sequence_bitmask = self.get_sequence_bitmask();
        let second_bitmask = has_second.to_bitmask() as u32 & sequence_bitmask;
        let tails = get_segment_tails(tail, sequence_bitmask, second_bitmask);
        let segment_simd = self.simd.to_segment_simd();
        for index in 0..2 {
            let bitmasks = (second_bitmask >> (8 * index)).to_le_bytes();
            let order = ByteVector::join(
                self.simd,
                ByteVector::load(segment_simd, &ENTRY_ORDERS[usize::from(bitmasks[0])]),
                ByteVector::load(segment_simd, &ENTRY_ORDERS[usize::from(bitmasks[2])]),
            );
            let entries = EntryColumns {
                len: first.len.zip::<8>(second.len)[index].look_up(order),
                source_low: first.source_low.zip::<8>(second.source_low)[index].look_up(order),
                source_high: first.source_high.zip::<8>(second.source_high)[index].look_up(order),
                class: first.class.zip::<8>(second.class)[index].look_up(order),
            };
            let [low, high] = entries.zip_words();
            let last_four = high[0].zip::<2>(high[1])[0];
            // SAFETY: this writes 12 entries at two of `tails`, which are at most the new tail.
            unsafe {
                self.write_eight(low, tails[2 * index], tails[2 * index + 1], Some(last_four))
            };
        }
        tails[4]
    }

    /// Writes the entries of each segment of `words`, and then those of `extra`.
    ///
    /// # Safety
    /// 8 entries, or 12 with `extra`, must be writable at `low_tail` and at `high_tail`.
    #[inline(always)]
    unsafe fn write_eight(
        &self,
        words: [ByteVector<S>; 2],
        low_tail: *mut Entry,
        high_tail: *mut Entry,
        extra: Option<ByteVector<S>>,
    ) {
        let [first, second] = words[0].zip::<2>(words[1]);
        for (segment, tail) in [(0, low_tail), (1, high_tail)] {
            let entries =
                ByteVector::join(self.simd, first.split()[segment], second.split()[segment]);
            // SAFETY: the caller guarantees 32 bytes at `tail`, and 16 more with `extra`.
            unsafe {
                entries.write(tail.cast());
                if let Some(extra) = extra {
                    extra.split()[segment].write(tail.add(8).cast());
                }
            }
        }
    }
}

impl<S: TwoSegments> EntryColumns<S> {
    /// Returns the low and the high 16 bits of the entries, for the first 8 lanes of each segment
    /// and for the last 8.
    #[inline(always)]
    fn zip_words(self) -> [[ByteVector<S>; 2]; 2] {
        let low_words = self.len.zip::<1>(self.source_low);
        let high_words = self.source_high.zip::<1>(self.class);
        [[low_words[0], high_words[0]], [low_words[1], high_words[1]]]
    }
}

/// Returns where the entries of each segment start, and where those of the last end.
#[inline(always)]
fn get_segment_tails(tail: *mut Entry, first_bitmask: u32, second_bitmask: u32) -> [*mut Entry; 5] {
    let bitmask = u64::from(first_bitmask) | u64::from(second_bitmask) << 32;
    let skip =
        |lanes: u64| tail.wrapping_add((bitmask & (lanes | lanes << 32)).count_ones() as usize);
    [
        tail,
        skip(0xff),
        skip(0xff_00ff),
        skip(0xff_ffff),
        skip(0xffff_ffff),
    ]
}
