//! The guarantees of the high-ratio encoder, at every level with parameters of its own.

use fastrand::Rng;
use hadoop_lzo::block::{BlockError, Encoder, lzo1x, snappy};

use crate::support::inputs::{generate_inputs, generate_mixed_data};
use crate::support::libraries::{Liblzo2, Libsnappy};
use crate::support::sparse::generate_sparse;
use crate::support::{LZO1X, SNAPPY, run_on_all_tiers, samples};
use crate::tools::installed;

const ENCODERS: [Encoder; 7] = [
    Encoder::Lzo1x999(5),
    Encoder::Lzo1x999(7),
    Encoder::Lzo1x999(8),
    Encoder::Lzo1x999(9),
    Encoder::SnappyLevel(7),
    Encoder::SnappyLevel(8),
    Encoder::SnappyLevel(9),
];

/// Compresses on every tier, between guard pages.
fn compress_into(
    encoder: Encoder,
    uncompressed: &[u8],
    capacity: usize,
) -> Result<Vec<u8>, BlockError> {
    let kernel = |tier, input: &[u8], output: &mut [u8]| match encoder {
        Encoder::Lzo1x999(level) => lzo1x::compress_with_level_on(tier, input, output, level),
        Encoder::SnappyLevel(level) => snappy::compress_with_level_on(tier, input, output, level),
        _ => unreachable!("{encoder:?} has no level"),
    };
    run_on_all_tiers(kernel, uncompressed, capacity, false)
}

/// Compresses on the current tier.
fn compress(encoder: Encoder, uncompressed: &[u8]) -> Vec<u8> {
    let mut compressed = vec![0; encoder.max_packed_len(uncompressed.len())];
    let len = encoder.compress(uncompressed, &mut compressed).unwrap();
    compressed.truncate(len);
    compressed
}

/// The common inputs, each for one of the encoders, and inputs for this encoder's own edge cases.
fn generate_cases() -> Vec<(Encoder, Vec<u8>)> {
    let mut cases: Vec<_> = ENCODERS
        .into_iter()
        .cycle()
        .zip(generate_inputs())
        .collect();
    let mut rng = Rng::with_seed(5);
    for encoder in ENCODERS {
        let mut inputs: Vec<_> = (0..6).map(|len| vec![7; len]).collect();
        // Around the lengths of a chunk and of the window.
        for len in [16_384, 65_536, 81_920] {
            let len = len + rng.usize(..5) - 2;
            inputs.push(generate_mixed_data(&mut rng, len));
        }
        // Chunks that are skipped inside a long match, and changes of entropy.
        let text = generate_mixed_data(&mut rng, 20_000);
        let sparse = generate_sparse(&mut rng, 40_000, 20, 1);
        inputs.push([&text[..], &vec![0; 120_000], &sparse, &text].concat());
        // Few matches of three bytes, but many of two.
        inputs.push((0..20_000).map(|_| rng.u8(..20)).collect());
        cases.extend(inputs.into_iter().map(|input| (encoder, input)));
    }
    cases
}

#[test]
fn every_level_decodes_with_reference_libraries_and_kernel() {
    let (liblzo2, libsnappy) = (installed(Liblzo2::open()), installed(Libsnappy::open()));
    let mut checksum = crc32fast::Hasher::new();
    for (encoder, uncompressed) in generate_cases() {
        let len = uncompressed.len();
        let compressed =
            compress_into(encoder, &uncompressed, encoder.max_packed_len(len)).unwrap();
        let mut decoded = vec![0; len];
        let (format, reference_result) = match encoder {
            Encoder::Lzo1x999(_) => (
                LZO1X,
                liblzo2
                    .as_ref()
                    .map(|library| library.decompress(&compressed, &mut decoded)),
            ),
            _ => (
                SNAPPY,
                libsnappy
                    .as_ref()
                    .map(|library| library.decompress(&compressed, &mut decoded)),
            ),
        };
        if let Some(decoded_len) = reference_result {
            assert!(
                decoded_len == Some(len) && decoded == uncompressed,
                "{encoder:?}, {len} bytes"
            );
        }
        assert!(
            format.decompress(&compressed, len) == Ok(uncompressed),
            "{encoder:?}, {len} bytes"
        );
        checksum.update(&compressed);
    }
    // It changes with any tuning of the encoder, and shows that every platform agrees.
    assert_eq!(checksum.finalize(), 3760307950);
}

#[test]
fn compression_succeeds_exactly_when_the_result_fits() {
    let mut rng = Rng::with_seed(6);
    for (encoder, uncompressed) in generate_cases() {
        let uncompressed = &uncompressed[..uncompressed.len().min(3000)];
        let compressed = compress(encoder, uncompressed);
        for capacity in [compressed.len() - 1, rng.usize(..compressed.len())] {
            let result = compress_into(encoder, uncompressed, capacity);
            assert_eq!(result, Err(BlockError::OutputTooSmall { capacity }));
        }
        assert!(compress_into(encoder, uncompressed, compressed.len()) == Ok(compressed));
    }
}

/// lzop decodes in place, so no tail of a block may expand by more than the bound allows.
#[test]
fn shortest_matches_stay_within_the_bound_after_zeros() {
    let mut rng = Rng::with_seed(7);
    for (literal_len, match_len) in [(1, 3), (4, 3), (4, 4), (19, 3), (19, 4), (61, 4)] {
        let mut tail = samples::generate_random(&mut rng, 3000);
        while tail.len() < 40_000 {
            tail.extend(samples::generate_random(&mut rng, literal_len));
            let start = tail.len() - rng.usize(2049..3000);
            tail.extend_from_within(start..start + match_len);
        }
        let zeros = vec![0; 20_000];
        for encoder in ENCODERS {
            let tail_len = compress(encoder, &[&zeros[..], &tail].concat()).len()
                - compress(encoder, &zeros).len();
            assert!(tail_len <= tail.len() + tail.len() / 16, "{encoder:?}");
        }
    }
}

#[test]
fn lzo_levels_are_no_larger_than_those_of_liblzo2() {
    let Some(liblzo2) = installed(Liblzo2::open()) else {
        return;
    };
    let samples: Vec<_> = samples::generate_typical(100_000).collect();
    let mut buffer = vec![0; 200_000];
    for level in 1..=9 {
        let (mut total_len, mut reference_len) = (0, 0);
        for (_, data) in &samples {
            total_len += compress(Encoder::Lzo1x999(level), data).len();
            reference_len += liblzo2.compress_with_level(data, &mut buffer, level);
        }
        assert!(
            total_len <= reference_len,
            "level {level}: {total_len} > {reference_len}"
        );
    }
}

#[test]
fn sparse_input_of_one_value_is_within_10_percent_of_liblzo2() {
    let Some(liblzo2) = installed(Liblzo2::open()) else {
        return;
    };
    let (mut rng, mut buffer) = (Rng::with_seed(8), vec![0; 200_000]);
    for mean_gap in [2, 16, 64, 256] {
        let data = generate_sparse(&mut rng, 65_536, mean_gap, 1);
        for level in [8, 9] {
            let len = compress(Encoder::Lzo1x999(level), &data).len();
            let reference_len = liblzo2.compress_with_level(&data, &mut buffer, level);
            assert!(
                100 * len <= 110 * reference_len,
                "gap {mean_gap}, level {level}: {len} against {reference_len}"
            );
        }
    }
}

#[test]
fn snappy_levels_from_7_are_smaller_and_lower_ones_are_the_default() {
    let mut total_lens = [0; 3];
    for (name, data) in samples::generate_typical(100_000) {
        let default = compress(Encoder::Snappy, &data);
        for level in 1..=6 {
            assert!(compress(Encoder::SnappyLevel(level), &data) == default);
        }
        for (level, total_len) in (7..).zip(&mut total_lens) {
            let len = compress(Encoder::SnappyLevel(level), &data).len();
            assert!(len < default.len(), "{name}, level {level}");
            *total_len += len;
        }
    }
    assert!(total_lens.is_sorted_by(|a, b| a > b), "{total_lens:?}");
}

#[test]
fn snappy_levels_from_8_are_smaller_on_consecutive_numbers() {
    let lines: String = (0..15_000)
        .map(|number| format!("line {number}\n"))
        .collect();
    let get_len = |encoder| compress(encoder, lines.as_bytes()).len();
    for level in [8, 9] {
        assert!(get_len(Encoder::SnappyLevel(level)) < get_len(Encoder::Snappy));
    }
}

#[test]
fn rejects_levels_out_of_range() {
    for level in [0, 10, 255] {
        let expected = Err(BlockError::InvalidLevel { level });
        assert_eq!(
            lzo1x::compress_with_level(b"a", &mut [0; 99], level),
            expected
        );
        assert_eq!(
            snappy::compress_with_level(b"a", &mut [0; 99], level),
            expected
        );
    }
}

#[test]
fn every_level_runs_on_a_small_stack() {
    let (_, data) = samples::generate_typical(100_000).next().unwrap();
    let compress_all = move || ENCODERS.map(|encoder| compress(encoder, &data).len());
    let thread = std::thread::Builder::new().stack_size(48 << 10);
    let lens = thread.spawn(compress_all).unwrap().join().unwrap();
    assert!(lens.iter().all(|&len| len < 50_000), "{lens:?}");
}
