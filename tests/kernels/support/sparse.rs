//! Seeded data like that of bitmaps and boolean columns.

use fastrand::Rng;

/// Zeros, of which one in `mean_gap` is replaced by a value from 1 to `max_value`.
pub fn generate_sparse(rng: &mut Rng, len: usize, mean_gap: u32, max_value: u8) -> Vec<u8> {
    let generate_byte = |_| match rng.u32(..mean_gap) {
        0 => rng.u8(1..=max_value),
        _ => 0,
    };
    (0..len).map(generate_byte).collect()
}
