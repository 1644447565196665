//! The limits of the decoders' fast path. The portable tier has only the slow path, so comparing
//! the tiers also compares the two paths, including their errors.

use fastrand::Rng;
use hadoop_lzo::block::BlockError::OutputTooSmall;

use crate::support::inputs::{corrupt_bitstream, generate_boundary_value};
use crate::support::sequences::SequenceBuilder;
use crate::support::{LZO1X, SNAPPY};

/// Decodes both formats with the exact capacity, with spare capacity and with too little.
fn assert_decodes(builder: &SequenceBuilder) {
    let (expected, len) = (&builder.uncompressed, builder.uncompressed.len());
    for (format, compressed) in [(LZO1X, builder.to_lzo1x()), (SNAPPY, builder.to_snappy())] {
        for capacity in [len, len + 1000] {
            assert!(format.decompress(&compressed, capacity).as_ref() == Ok(expected));
        }
        for capacity in [len - 1, len * 3 / 4] {
            assert_eq!(
                format.decompress(&compressed, capacity),
                Err(OutputTooSmall { capacity })
            );
        }
    }
}

/// Appends short sequences, with a long match or long literals at about one in `outlier_interval`.
fn push_mostly_short(
    builder: &mut SequenceBuilder,
    rng: &mut Rng,
    max_len: usize,
    outlier_interval: usize,
) {
    let mut choose_len = |typical_len: usize| match rng.usize(..outlier_interval) {
        0 => generate_boundary_value(rng, 2100),
        _ => rng.usize(..=typical_len),
    };
    let (match_len, literal_len) = (choose_len(max_len), choose_len(max_len / 2));
    let literal_len = if rng.bool() { literal_len } else { 0 };
    builder.push(match_len, generate_boundary_value(rng, 49151), literal_len);
}

#[test]
fn sequences_that_fill_a_queue_decode() {
    // Each pattern repeats one long sequence, as match length and literal length, and a count of
    // three-byte sequences with two entries each.
    let patterns = [
        (3, 1, 1),
        (17, 1, 5),
        (64, 0, 1),
        (255, 1, 3),
        (255, 1, 20),
        (256, 1, 4),
        (2048, 0, 40),
        (3, 61, 12),
        (3, 2048, 150),
    ];
    for (match_len, literal_len, short_count) in patterns {
        for distance in [1, 15, 16, 31, 32, 1000] {
            let mut builder = SequenceBuilder::new(1);
            for _ in 0..5000 / (short_count + 1) {
                builder.push(match_len, distance, literal_len);
                for index in 0..short_count {
                    builder.push(2 + index % 3, 20, 1);
                }
            }
            assert_decodes(&builder);
        }
    }
}

#[test]
fn every_length_of_the_last_span_decodes() {
    let mut rng = Rng::with_seed(11);
    for max_len in [6, 40] {
        let mut builder = SequenceBuilder::new(2);
        for _ in 0..500 {
            push_mostly_short(&mut builder, &mut rng, max_len, 200);
            assert_decodes(&builder);
        }
    }
}

#[test]
fn changing_statistics_decode_and_fail_identically_on_all_tiers() {
    let mut rng = Rng::with_seed(12);
    for seed in 0..150 {
        let mut builder = SequenceBuilder::new(seed);
        for _ in 0..rng.usize(1..5) {
            let (max_len, outlier_interval) = (rng.usize(2..48), 8 << rng.usize(..8));
            for _ in 0..generate_boundary_value(&mut rng, 3000) {
                push_mostly_short(&mut builder, &mut rng, max_len, outlier_interval);
            }
        }
        assert_decodes(&builder);
        let mut expected = vec![0; builder.uncompressed.len()];
        for _ in 0..6 {
            let corrupt = corrupt_bitstream(&mut rng, &builder.to_snappy());
            let expected_len = snap::raw::Decoder::new().decompress(&corrupt, &mut expected);
            let result = SNAPPY.decompress(&corrupt, expected.len());
            assert!(result.as_deref().ok() == expected_len.ok().map(|len| &expected[..len]));

            // `decompress` asserts that every tier has the same result.
            _ = LZO1X.decompress(
                &corrupt_bitstream(&mut rng, &builder.to_lzo1x()),
                expected.len(),
            );
        }
    }
}
