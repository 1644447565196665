//! The loop over a block, which alternates between the scalar match finder and the vector passes.

use std::marker::PhantomData;

use super::candidates::{Candidates, GROUP_LEN};
use super::emit::HeaderBatch;
use super::format::EncodeFormat;
use super::hash_table::{HashTable, Slots};
use super::output::OutputFull;
use super::parameters::{
    CHUNK_LEN, CHUNK_MARGIN, FIRST_CHUNK_LEN, SPARSE_SEQUENCE_LEN, has_input_for_chunk,
};
use super::parse::{MatchLists, select_matches};
use super::scalar::ScalarMatchFinder;
use super::writer::Writer;
use crate::kernel::BlockError;
use crate::pool::{self, Pool};
use crate::simd::{Kernel, Simd, Tier};

/// One call's working memory, which is too large for a JVM thread's stack.
#[repr(C)]
struct Scratch {
    slots: Slots,
    candidates: Candidates,
    match_lists: MatchLists,
    headers: HeaderBatch,
}

// SAFETY: `Scratch` holds only integers and arrays of them.
unsafe impl pool::Scratch for Scratch {}

static SCRATCH_POOL: Pool<Scratch> = Pool::new();

/// Compresses `input` and returns the compressed length. Any byte of `compressed` may be written.
#[inline]
pub(crate) fn encode<F: EncodeFormat>(
    tier: Tier,
    input: &[u8],
    compressed: &mut [u8],
) -> Result<usize, BlockError> {
    let capacity = compressed.len();
    let mut scratch = SCRATCH_POOL.acquire()?;
    let result = tier.run(Encode::<F>(input, compressed, &mut scratch, PhantomData));
    result.map_err(|OutputFull| BlockError::OutputTooSmall { capacity })
}

struct Encode<'a, F>(&'a [u8], &'a mut [u8], &'a mut Scratch, PhantomData<F>);

impl<F: EncodeFormat> Kernel for Encode<'_, F> {
    type Output = Result<usize, OutputFull>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let Self(input, compressed, scratch, _) = self;
        let Scratch {
            slots,
            candidates,
            match_lists,
            headers,
        } = scratch;
        let mut table = HashTable::new_cleared(slots, input.len());
        let mut writer = Writer::<F>::new(input, compressed);
        let (mut match_finder, mut position) = (ScalarMatchFinder::new(), 0);
        while let Some(dense_start) =
            match_finder.encode_until_dense(simd, input, position, &mut table, &mut writer)?
        {
            position = dense_start;
            table.grow_for(input.len());
            let mut max_len = FIRST_CHUNK_LEN;
            while has_input_for_chunk(input, position) {
                let len =
                    max_len.min(input.len() - position - CHUNK_MARGIN) / GROUP_LEN * GROUP_LEN;
                let chunk = candidates.find_candidates(
                    simd,
                    input,
                    position..position + len,
                    &mut table,
                    F::MAX_DISTANCE,
                );
                select_matches(simd, chunk, match_lists);
                let mut sequence_count = 0;
                for list in &mut *match_lists {
                    sequence_count += list.len;
                    writer.push_match_list(simd, position, list, headers)?;
                }
                position = writer.extend_last_match(simd).max(position + len);
                if sequence_count * SPARSE_SEQUENCE_LEN < len {
                    match_finder.record_sparse_chunk(position);
                    break;
                }
                max_len = CHUNK_LEN;
            }
        }
        writer.finish()
    }
}
