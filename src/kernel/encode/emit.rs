//! The last pass: encode the headers of a lane's sequences with vectors, then store each sequence
//! with one fixed-size copy.

use std::hint::select_unpredictable;

use super::format::{EncodeFormat, MAX_FAST_LITERAL_LEN};
use super::output::{Output, OutputFull, SequenceHeader};
use super::parameters::CHUNK_MARGIN;
use super::parse::{LIST_PADDING, MatchList};
use crate::kernel::copy_fixed;
use crate::simd::Simd;

// The fast path copies `MAX_FAST_LITERAL_LEN` literals per sequence, regardless of `literal_len`.
const _: () = assert!(MAX_FAST_LITERAL_LEN <= CHUNK_MARGIN);

/// The maximum number of bytes that the fast path stores per sequence: the header and the literal
/// copy.
const MAX_SEQUENCE_LEN: usize = 6 + MAX_FAST_LITERAL_LEN;

/// The number of headers that are encoded before they are stored.
const BATCH_LEN: usize = 512;

/// The headers of a batch of sequences, as a structure of arrays.
#[repr(C, align(64))]
pub(super) struct HeaderBatch {
    match_codes: [u32; BATCH_LEN],
    literal_codes: [u16; BATCH_LEN],
    literal_starts: [u16; BATCH_LEN],
    match_code_lens: [u8; BATCH_LEN],
    header_lens: [u8; BATCH_LEN],
    /// Including the literals. 0 marks a sequence that needs the slow path.
    sequence_lens: [u8; BATCH_LEN],
}

impl HeaderBatch {
    /// Writes the matches of `list` from `first_index` on, each with the literals up to the next.
    /// The last match is left to the caller. `input` starts where the list's chunk does.
    #[inline(always)]
    pub(super) fn write_sequences<F: EncodeFormat, S: Simd>(
        &mut self,
        simd: S,
        output: &mut Output,
        input: &[u8],
        list: &MatchList,
        first_index: usize,
    ) -> Result<(), OutputFull> {
        let last_index = list.len - 1;
        for batch_start in (first_index..last_index).step_by(BATCH_LEN) {
            assert!(usize::from(list.starts[last_index]) + MAX_FAST_LITERAL_LEN <= input.len());
            let count = BATCH_LEN.min(last_index - batch_start);
            self.encode_headers::<F>(list, batch_start, count);
            let mut stored_count = 0;
            loop {
                // SAFETY: all literals start before the last match, and `input` has
                // `MAX_FAST_LITERAL_LEN` bytes from there, as asserted above.
                stored_count = simd.run_with_features(
                    #[inline(always)]
                    || unsafe { self.store_fast(output, input, stored_count, count) },
                );
                if stored_count == count {
                    break;
                }
                let index = batch_start + stored_count;
                let [start, end, next_start, distance] = [
                    list.starts[index],
                    list.ends[index],
                    list.starts[index + 1],
                    list.distances[index],
                ]
                .map(usize::from);
                F::write_sequence(output, end - start, distance, &input[end..next_start])?;
                stored_count += 1;
            }
        }
        Ok(())
    }

    /// The loop is written for the compiler to vectorise.
    #[inline(always)]
    fn encode_headers<F: EncodeFormat>(
        &mut self,
        list: &MatchList,
        first_index: usize,
        count: usize,
    ) {
        let count = count.next_multiple_of(LIST_PADDING).min(BATCH_LEN);
        let (starts, next_starts) = (
            &list.starts[first_index..][..count],
            &list.starts[first_index + 1..][..count],
        );
        let (ends, distances) = (
            &list.ends[first_index..][..count],
            &list.distances[first_index..][..count],
        );
        for index in 0..count {
            let match_len = u32::from(ends[index].wrapping_sub(starts[index]));
            let literal_len = u32::from(next_starts[index].wrapping_sub(ends[index]));
            let SequenceHeader {
                match_code,
                literal_code,
            } = F::encode_header(match_len, distances[index].into(), literal_len);
            let is_fast =
                (match_len <= F::MAX_FAST_MATCH_LEN) & (literal_len <= MAX_FAST_LITERAL_LEN as u32);
            let header_len = match_code.len + literal_code.len;
            self.match_codes[index] = match_code.bytes;
            self.literal_codes[index] = literal_code.bytes as u16;
            self.literal_starts[index] = ends[index];
            self.match_code_lens[index] = match_code.len as u8;
            self.header_lens[index] = header_len as u8;
            self.sequence_lens[index] =
                select_unpredictable(is_fast, (header_len + literal_len) as u8, 0);
        }
    }

    /// Stores the sequences in `index..end` until one needs the slow path or the output is nearly
    /// full. Returns the index of the first that it did not store.
    ///
    /// # Safety
    /// `MAX_FAST_LITERAL_LEN` bytes of `input` must follow the start of each sequence's literals.
    #[inline(always)]
    unsafe fn store_fast(
        &self,
        output: &mut Output,
        input: &[u8],
        mut index: usize,
        end: usize,
    ) -> usize {
        let spare_capacity = output.get_spare_capacity();
        let end = end
            .min(index + spare_capacity.len() / MAX_SEQUENCE_LEN)
            .min(BATCH_LEN);
        let mut destination = spare_capacity.as_mut_ptr();
        while index < end && self.sequence_lens[index] != 0 {
            // SAFETY: `destination` has `MAX_SEQUENCE_LEN` bytes for each sequence up to `end`,
            // `header_len <= 6`, and the caller guarantees `MAX_FAST_LITERAL_LEN` bytes at
            // `literals`.
            unsafe {
                let [match_code_len, header_len, sequence_len] = [
                    self.match_code_lens[index],
                    self.header_lens[index],
                    self.sequence_lens[index],
                ]
                .map(usize::from);
                let literals = input.as_ptr().add(self.literal_starts[index].into());
                destination
                    .cast::<[u8; 4]>()
                    .write(self.match_codes[index].to_le_bytes());
                destination
                    .add(match_code_len)
                    .cast::<[u8; 2]>()
                    .write(self.literal_codes[index].to_le_bytes());
                copy_fixed::<MAX_FAST_LITERAL_LEN>(literals, destination.add(header_len));
                destination = destination.add(sequence_len);
            }
            index += 1;
        }
        let len = destination.addr() - spare_capacity.as_ptr().addr();
        output.advance(len);
        index
    }
}
