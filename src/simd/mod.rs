//! The vector operations that the kernels need, on each instruction set.

mod barrier;
mod byte_vector;
mod instruction_set;
mod prefetch;
mod shuffle;
mod tier;
mod word_instruction_set;
mod word_vector;

cfg_select! {
    target_arch = "x86_64" => {
        mod avx2;
        mod avx2_words;
        mod avx512;
        mod pair;
        #[path = "sse2.rs"]
        mod portable;
        mod sse4;
    }
    all(target_arch = "aarch64", target_endian = "little") => {
        mod neon;
        mod pair;
        mod portable;
    }
    _ => {
        mod portable;
    }
}

pub(crate) use barrier::{hide_value, hide_values};
pub(crate) use byte_vector::ByteVector;
pub(crate) use instruction_set::{MAX_VECTOR_BYTES, Simd};
pub(crate) use prefetch::prefetch;
pub(crate) use shuffle::{SEGMENT_LEN, TwoSegments, make_table};
pub use tier::Tier;
pub(crate) use tier::{Kernel, ShuffleKernel};
pub(crate) use word_instruction_set::{WORD_LANES, WORD_VECTOR_BYTES, WordKernel, WordSimd, Words};
pub(crate) use word_vector::WordVector;
