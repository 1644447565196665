//! An optimization barrier that, unlike `std::hint::black_box`, keeps its value in a register.

/// Returns `value`, which the compiler then treats as unknown. This prevents the reassociation of
/// sums, loop unrolling, and the conversion of conditional moves to branches.
#[inline(always)]
pub(crate) fn hide_value(value: usize) -> usize {
    cfg_select! {
        any(target_arch = "x86_64", target_arch = "aarch64") => {
            let mut value = value;
            // SAFETY: the template is a comment, so it accesses no memory and leaves `value`
            // unchanged.
            unsafe {
                std::arch::asm!(
                    "/* {0} */",
                    inout(reg) value,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            value
        }
        _ => value,
    }
}

/// As [`hide_value`]. Both values are computed before either result is used.
#[inline(always)]
pub(crate) fn hide_values(values: (usize, usize)) -> (usize, usize) {
    cfg_select! {
        any(target_arch = "x86_64", target_arch = "aarch64") => {
            let (mut first, mut second) = values;
            // SAFETY: the template is a comment, so it accesses no memory and leaves both
            // unchanged.
            unsafe {
                std::arch::asm!(
                    "/* {0} {1} */",
                    inout(reg) first,
                    inout(reg) second,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            (first, second)
        }
        _ => values,
    }
}
