//! Seeded inputs that reach the edge cases of the encoders, and corruption of bitstreams.

use fastrand::Rng;

use super::samples;

/// Lengths and distances at which a format or a kernel switches to another code path.
const LIMITS: [usize; 17] = [
    3, 8, 11, 18, 32, 60, 64, 238, 256, 264, 273, 512, 1024, 2048, 16384, 49151, 65535,
];

/// A number from 1 to `max`: next to a limit, or else of any magnitude.
pub fn generate_boundary_value(rng: &mut Rng, max: usize) -> usize {
    let number = if rng.u8(..4) == 0 {
        LIMITS[rng.usize(..LIMITS.len())] + rng.usize(..5) - 2
    } else {
        let magnitude = 1 << rng.u32(..=max.ilog2() + 1);
        rng.usize(1..=magnitude)
    };
    number.min(max)
}

/// Literals and repeats whose typical lengths change at random intervals.
pub fn generate_mixed_data(rng: &mut Rng, len: usize) -> Vec<u8> {
    let mut data = samples::generate_random(rng, 1);
    while data.len() < len {
        let (max_run, max_match) = (
            generate_boundary_value(rng, 300),
            generate_boundary_value(rng, 300),
        );
        let scale = if rng.u8(..16) == 0 { 100 } else { 1 };
        let alphabet = [1, 3, 255, 255][rng.usize(..4)];
        let end = len.min(data.len() + generate_boundary_value(rng, 40_000));
        while data.len() < end {
            let run = generate_boundary_value(rng, max_run * scale) - 1;
            data.extend((0..run).map(|_| rng.u8(..=alphabet)));
            let distance = generate_boundary_value(rng, data.len().min(70_000));
            for _ in 0..generate_boundary_value(rng, max_match * scale) {
                data.push(data[data.len() - distance]);
            }
        }
    }
    data.truncate(len);
    data
}

/// The same few hundred inputs on every run and platform, of up to 256 KiB.
pub fn generate_inputs() -> Vec<Vec<u8>> {
    let mut rng = Rng::with_seed(2);
    let mut inputs = Vec::new();
    for (_, data) in samples::generate_typical(256 << 10) {
        inputs.extend([64, 1000, 4096, 61373, data.len()].map(|len| data[..len].to_vec()));
    }
    for len in (0..40).chain([238, 239, 273, 274, 529, 5000, 70_000]) {
        inputs.extend([vec![0; len], samples::generate_random(&mut rng, len)]);
    }
    for _ in 0..300 {
        let len = generate_boundary_value(&mut rng, 256 << 10);
        inputs.push(generate_mixed_data(&mut rng, len));
    }
    inputs
}

/// A bitstream that is truncated, extended, or changed in a few bytes.
pub fn corrupt_bitstream(rng: &mut Rng, compressed: &[u8]) -> Vec<u8> {
    let mut compressed = compressed.to_vec();
    let len = compressed.len();
    let boundary_offset = generate_boundary_value(rng, len);
    let position = [rng.usize(..len), boundary_offset - 1, len - boundary_offset][rng.usize(..3)];
    match rng.u8(..7) {
        0 => compressed.truncate(position),
        1 => compressed.insert(position + 1, rng.u8(..)),
        2 => _ = compressed.remove(position),
        3 => compressed[position..len.min(position + generate_boundary_value(rng, 300))].fill(0),
        4 => compressed[position] = rng.u8(..),
        _ => compressed[position] ^= 1 << rng.u8(..8),
    }
    compressed
}
