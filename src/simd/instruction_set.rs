//! The vector operations that each instruction set provides.

/// The width of the widest vector, and the bytes that [`Simd::compute_mismatch_mask`] compares.
pub(crate) const MAX_VECTOR_BYTES: usize = 64;

/// Defines operations of [`Simd`] from vectors to a vector.
macro_rules! lanewise {
    ($($name:ident($($operand:ident),+ $(; $count:ident)?) => $body:expr;)+) => {$(
        #[inline(always)]
        fn $name(self, $($operand: Self::Raw),+ $(, $count: i32)?) -> Self::Raw {
            // SAFETY: holding `self` proves that the CPU has these instructions.
            unsafe { $body }
        }
    )+};
}

pub(super) use lanewise;

/// An instruction set. Holding a value proves that the CPU has it.
///
/// Lanes are unsigned bytes. A mask has all bits of a lane set, or none.
///
/// # Safety
///
/// - A value exists only if the CPU has every instruction that the methods use.
/// - `Raw` is `LANES` bytes long, and every bit pattern is a valid value of it.
/// - Each method computes what it documents: kernels derive pointer offsets from the results.
pub(crate) unsafe trait Simd: Copy {
    type Raw: Copy;

    /// The lanes of a vector: 16, 32 or 64.
    const LANES: usize;

    /// Calls `callback`, an `#[inline(always)]` closure, in a separate function that is compiled
    /// for this instruction set.
    fn run_with_features<R>(self, callback: impl FnOnce() -> R) -> R;

    fn splat(self, byte: u8) -> Self::Raw;
    fn add(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn sub(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn and(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn or(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn xor(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn min(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn compare_eq(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn compare_le(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn select(self, mask: Self::Raw, set: Self::Raw, clear: Self::Raw) -> Self::Raw;

    /// Shifts each lane. The bits that enter a lane are unspecified.
    fn shift_left(self, a: Self::Raw, bits: i32) -> Self::Raw;
    /// Shifts each lane. The bits that enter a lane are unspecified.
    fn shift_right(self, a: Self::Raw, bits: i32) -> Self::Raw;

    /// One bit for each lane of a mask, with the first lane lowest.
    fn to_bitmask(self, mask: Self::Raw) -> u64;

    /// Returns a bit for each byte in which `a` and `b` differ, with the first byte lowest.
    #[inline(always)]
    fn compute_mismatch_mask(self, a: &[u8; MAX_VECTOR_BYTES], b: &[u8; MAX_VECTOR_BYTES]) -> u64 {
        let mut equal_bits = 0;
        for offset in (0..MAX_VECTOR_BYTES).step_by(Self::LANES) {
            // SAFETY: `LANES` divides the length of `a` and `b`, so both have `LANES` bytes at
            // `offset`, and any bytes are a valid `Raw`.
            let (a, b) = unsafe {
                (
                    a.as_ptr().add(offset).cast::<Self::Raw>().read_unaligned(),
                    b.as_ptr().add(offset).cast::<Self::Raw>().read_unaligned(),
                )
            };
            equal_bits |= self.to_bitmask(self.compare_eq(a, b)) << offset;
        }
        !equal_bits
    }
}
