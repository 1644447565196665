//! Runs a kernel on every tier, between guard pages.

pub mod bitstreams;
mod guarded;
pub mod inputs;
pub mod libraries;
pub mod samples;
pub mod sequences;
#[cfg(feature = "lzo1x-999")]
pub mod sparse;

use std::cell::RefCell;

use guarded::{Boundary, GuardedBuffer};
use hadoop_lzo::block::{BlockError, Tier, lzo1x, snappy};

type Kernel = fn(Tier, &[u8], &mut [u8]) -> Result<usize, BlockError>;

pub struct Format {
    pub max_compressed_len: fn(usize) -> usize,
    encoder: Kernel,
    decoder: Kernel,
}

pub const LZO1X: Format = Format {
    max_compressed_len: lzo1x::max_packed_len,
    encoder: lzo1x::compress_on,
    decoder: lzo1x::decompress_on,
};

pub const SNAPPY: Format = Format {
    max_compressed_len: snappy::max_packed_len,
    encoder: snappy::compress_on,
    decoder: snappy::decompress_on,
};

impl Format {
    pub fn compress(&self, uncompressed: &[u8]) -> Vec<u8> {
        let capacity = (self.max_compressed_len)(uncompressed.len());
        self.compress_into(uncompressed, capacity)
            .expect("max_packed_len bytes suffice")
    }

    pub fn compress_into(
        &self,
        uncompressed: &[u8],
        capacity: usize,
    ) -> Result<Vec<u8>, BlockError> {
        run_on_all_tiers(self.encoder, uncompressed, capacity, false)
    }

    pub fn decompress(&self, compressed: &[u8], capacity: usize) -> Result<Vec<u8>, BlockError> {
        run_on_all_tiers(self.decoder, compressed, capacity, true)
    }
}

/// Checks that the result does not depend on the tier, on addresses or on the previous contents of
/// the output.
pub fn run_on_all_tiers(
    kernel: impl Fn(Tier, &[u8], &mut [u8]) -> Result<usize, BlockError>,
    input: &[u8],
    capacity: usize,
    must_preserve_tail: bool,
) -> Result<Vec<u8>, BlockError> {
    thread_local! {
        static BUFFERS: RefCell<[GuardedBuffer; 2]> =
            [GuardedBuffer::new(), GuardedBuffer::new()].into();
    }
    let run = |tier: Tier, boundary, fill_byte| {
        BUFFERS.with_borrow_mut(|[input_buffer, output_buffer]| {
            let guarded_input = input_buffer.slice(input.len(), boundary);
            let output = output_buffer.slice(capacity, boundary);
            guarded_input.copy_from_slice(input);
            output.fill(fill_byte);
            let len = kernel(tier, guarded_input, output)?;
            let is_tail_preserved = output[len..] == vec![fill_byte; capacity - len];
            assert!(
                is_tail_preserved || !must_preserve_tail,
                "{tier:?} wrote past byte {len}"
            );
            Ok(output[..len].to_vec())
        })
    };
    let result = run(Tier::current(), Boundary::Start, 0);
    for tier in Tier::available() {
        assert!(run(tier, Boundary::End, 0xa5) == result, "{tier:?} differs");
    }
    result
}
