//! LZO1X's M1 match of two bytes, which may follow one to three literals.
//!
//! It costs as much as its bytes, but a literal run that such matches split into segments of at most
//! three bytes needs no header. A hash chain for two bytes would cost more than this scan.

use std::ops::Range;

use super::costs::CostModel;
use crate::kernel::Lzo1x;
use crate::kernel::encode::{Output, OutputFull};
use crate::pool::Scratch;
use crate::simd::{WORD_VECTOR_BYTES, WordSimd, WordVector};

const PAIR_LEN: usize = 2;
const MAX_DISTANCE: usize = 1024;
const MAX_SEGMENT_LEN: usize = Lzo1x::MAX_FREE_LITERAL_LEN;

/// The longest run to split. Beyond it, the header is too small a share of the run.
const MAX_RUN_LEN: usize = 255;

/// A pair follows at least one literal.
pub(super) const MAX_PAIR_COUNT: usize = MAX_RUN_LEN / (1 + PAIR_LEN);

/// The bytes that the scan tests with one branch.
const STRIDE_LEN: usize = 8 * WORD_VECTOR_BYTES;

/// Two bytes at `offset` in a literal run that repeat those `distance` bytes before them.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Pair {
    pub(super) offset: u16,
    distance: u16,
}

// SAFETY: `Pair` holds only integers.
unsafe impl Scratch for Pair {}

/// Returns the pairs that split `run` of `input`, or none. `run` has more than `MAX_SEGMENT_LEN`
/// literals, and `buffer` has `MAX_PAIR_COUNT` elements.
#[inline(always)]
pub(super) fn find_pairs<'a, S: WordSimd>(
    simd: S,
    input: &[u8],
    run: Range<usize>,
    buffer: &'a mut [Pair],
) -> &'a [Pair] {
    let (mut pair_count, mut segment_start) = (0, 0);
    if run.len() > MAX_RUN_LEN {
        return &[];
    }
    while run.len() - segment_start > MAX_SEGMENT_LEN {
        let mut offset = (segment_start + MAX_SEGMENT_LEN).min(run.len() - PAIR_LEN);
        let distance = loop {
            if let Some(distance) = find_distance(simd, input, run.start + offset) {
                break distance as u16;
            }
            offset -= 1;
            if offset == segment_start {
                return &[];
            }
        };
        buffer[pair_count] = Pair {
            offset: offset as u16,
            distance,
        };
        (pair_count, segment_start) = (pair_count + 1, offset + PAIR_LEN);
    }
    &buffer[..pair_count]
}

/// Writes the run `literals` from the first of its `pairs` on.
#[inline(always)]
pub(super) fn write_pairs(
    output: &mut Output,
    pairs: &[Pair],
    literals: &[u8],
) -> Result<(), OutputFull> {
    for (index, pair) in pairs.iter().enumerate() {
        let end = pairs
            .get(index + 1)
            .map_or(literals.len(), |next| next.offset.into());
        let (segment, field) = (
            &literals[usize::from(pair.offset) + PAIR_LEN..end],
            pair.distance - 1,
        );
        output.write_bytes(&[
            (field as u8 & 3) << 2 | segment.len() as u8,
            (field >> 2) as u8,
        ])?;
        output.write_bytes(segment)?;
    }
    Ok(())
}

/// Returns a distance at which the pair at `position` occurs. Ignores the start of the input.
#[inline(always)]
fn find_distance<S: WordSimd>(simd: S, input: &[u8], position: usize) -> Option<usize> {
    let history = input[position.checked_sub(MAX_DISTANCE)?..]
        .first_chunk::<{ MAX_DISTANCE + PAIR_LEN }>()?;
    let pair = usize::from(u16::from_le_bytes([
        history[MAX_DISTANCE],
        history[MAX_DISTANCE + 1],
    ]));
    for stride_start in (0..MAX_DISTANCE).step_by(STRIDE_LEN).rev() {
        let stride = &history[stride_start..][..STRIDE_LEN + 1];
        // For even and for odd offsets, each lane's highest matching vector, counted from 1.
        let mut vector_numbers = [WordVector::new(simd, 0); 2];
        for index in 0..STRIDE_LEN / WORD_VECTOR_BYTES {
            for (parity, numbers) in vector_numbers.iter_mut().enumerate() {
                let words =
                    WordVector::load_bytes(simd, &stride[index * WORD_VECTOR_BYTES + parity..]);
                *numbers = numbers.max(words.compare_eq(pair) & (index + 1));
            }
        }
        let [even, odd] = vector_numbers;
        let lane_bits = even.max(odd).compare_gt(0).to_bitmask();
        if lane_bits != 0 {
            let lane = lane_bits.ilog2() as usize;
            let (even, odd) = (even.to_words()[lane], odd.to_words()[lane]);
            let offset = (even.max(odd) as usize - 1) * WORD_VECTOR_BYTES
                + 2 * lane
                + usize::from(odd > even);
            return Some(MAX_DISTANCE - stride_start - offset);
        }
    }
    None
}
