//! Run-time selection of the instruction set.

use std::sync::LazyLock;

use super::instruction_set::Simd;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
use super::neon::Neon;
#[cfg(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_endian = "little")
))]
use super::pair::Pair;
use super::portable::Portable;
use super::shuffle::TwoSegments;
use super::word_instruction_set::WordKernel;
#[cfg(target_arch = "x86_64")]
use super::{avx2::Avx2, avx512::Avx512, sse4::Sse4};

/// An algorithm that is written once and compiled for every tier.
pub(crate) trait Kernel {
    type Output;

    /// Must be `#[inline(always)]`, like every function that it calls with `simd`: only inlined
    /// code is compiled with the tier's instructions.
    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// An algorithm that needs a byte shuffle.
pub(crate) trait ShuffleKernel {
    type Output;

    /// Is compiled without the tier's instructions, so it calls [`Simd::run_with_features`] for its
    /// vector loops.
    fn run<S: TwoSegments>(self, simd: S) -> Self::Output;
}

/// An instruction set that this CPU has. Every tier writes the same bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tier(Level);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Sse4(Sse4),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    Neon(Neon),
}

impl Tier {
    /// The tier in use: the one that `HLZO_CPU` names if this CPU has it, else the fastest.
    #[inline]
    pub fn current() -> Self {
        static CURRENT: LazyLock<Tier> = LazyLock::new(|| {
            let requested_name = std::env::var_os("HLZO_CPU").unwrap_or_default();
            Tier::available()
                .find(|tier| requested_name.eq_ignore_ascii_case(tier.name()))
                .or_else(|| Tier::available().last())
                .expect("the portable tier runs everywhere")
        });
        *CURRENT
    }

    /// Every tier that this CPU has, from the portable one to the fastest.
    pub fn available() -> impl Iterator<Item = Self> {
        let levels = [
            Some(Level::Portable(Portable)),
            #[cfg(target_arch = "x86_64")]
            Sse4::detect().map(Level::Sse4),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Level::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Level::Avx512),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Some(Level::Neon(Neon)),
        ];
        levels.into_iter().flatten().map(Self)
    }

    /// `portable`, `sse4`, `avx2`, `avx512` or `neon`.
    pub fn name(self) -> &'static str {
        match self.0 {
            Level::Portable(_) => "portable",
            #[cfg(target_arch = "x86_64")]
            Level::Sse4(_) => "sse4",
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(_) => "avx512",
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Level::Neon(_) => "neon",
        }
    }

    /// Runs `kernel` with vectors of 32 bytes, or returns `None` if this tier has no byte shuffle.
    #[inline(always)]
    pub(crate) fn run_with_shuffle<K: ShuffleKernel>(self, kernel: K) -> Option<K::Output> {
        match self.0 {
            Level::Portable(_) => None,
            #[cfg(target_arch = "x86_64")]
            Level::Sse4(simd) => Some(kernel.run(Pair::new(simd))),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(simd) | Level::Avx512(Avx512(simd)) => Some(kernel.run(simd)),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Level::Neon(simd) => Some(kernel.run(Pair::new(simd))),
        }
    }

    /// Word vectors have 256 bits, so AVX-512 runs them as AVX2.
    pub(crate) fn run_word_kernel<K: WordKernel>(self, kernel: K) -> K::Output {
        match self.0 {
            Level::Portable(simd) => kernel.run(simd),
            #[cfg(target_arch = "x86_64")]
            Level::Sse4(_) => kernel.run(Portable),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(simd) | Level::Avx512(Avx512(simd)) => kernel.run(simd),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Level::Neon(simd) => kernel.run(simd),
        }
    }

    #[inline(always)]
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            Level::Portable(simd) => run_kernel(simd, kernel),
            // Only shuffle kernels gain from SSE4, so the others share the code of the portable
            // tier.
            #[cfg(target_arch = "x86_64")]
            Level::Sse4(_) => run_kernel(Portable, kernel),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(simd) => run_kernel(simd, kernel),
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(simd) => run_kernel(simd, kernel),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Level::Neon(simd) => run_kernel(simd, kernel),
        }
    }
}

#[inline(always)]
fn run_kernel<S: Simd, K: Kernel>(simd: S, kernel: K) -> K::Output {
    simd.run_with_features(
        #[inline(always)]
        move || kernel.run(simd),
    )
}
