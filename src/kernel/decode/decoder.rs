//! The loop over a block, which alternates between the slow path and the fast path.

use super::cursor::Cursor;
use super::fast::{ParseFormat, Resume, decode_spans, is_dense};
use super::format::{DecodeFormat, Progress};
use crate::kernel::BlockError;
use crate::simd::Tier;

/// With less input than this, the setup of the fast path takes longer than the slow path.
const MIN_FAST_INPUT_LEN: usize = 64;

/// Matches that save fewer bytes than this are too few to amortize that setup.
const MIN_FAST_SAVED_LEN: usize = 128;

/// The number of sequences that the slow path decodes between two estimates of their density.
const SAMPLE_SEQUENCE_COUNT: usize = 8;

/// Decodes one whole bitstream and returns its uncompressed length. On success nothing past that
/// length has been written.
#[inline]
pub(crate) fn decode<F: DecodeFormat + ParseFormat>(
    tier: Tier,
    input: &[u8],
    output: &mut [u8],
) -> Result<usize, BlockError> {
    let mut cursor = F::start(input, output)?;
    let mut resume = Resume::WhenDense;
    let mut is_likely_dense = has_typical_ratio(&cursor);
    loop {
        if is_likely_dense && cursor.reader.get_remaining_len() >= MIN_FAST_INPUT_LEN {
            (cursor, resume) = decode_spans::<F>(tier, cursor);
        }
        let (input_start, output_start) = (cursor.reader.position, cursor.output_position);
        for _ in 0..SAMPLE_SEQUENCE_COUNT {
            if F::decode_sequence(&mut cursor)? == Progress::End {
                debug_assert!(
                    resume != Resume::Failed,
                    "the fast path rejected a valid bitstream"
                );
                return Ok(cursor.output_position);
            }
        }
        let input_len = cursor.reader.position - input_start;
        let output_len = cursor.output_position - output_start;
        is_likely_dense =
            resume == Resume::WhenDense && is_dense(SAMPLE_SEQUENCE_COUNT, input_len, output_len);
    }
}

/// Whether the rest of the block is neither nearly incompressible nor mostly long matches, if it
/// fills the output.
#[inline(always)]
fn has_typical_ratio(cursor: &Cursor) -> bool {
    let (input_len, capacity) = (
        cursor.reader.get_remaining_len(),
        cursor.get_remaining_capacity(),
    );
    (input_len + input_len / 8 + MIN_FAST_SAVED_LEN..input_len.saturating_mul(16))
        .contains(&capacity)
}
