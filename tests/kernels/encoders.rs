//! The guarantees of the encoders.

use fastrand::Rng;
use hadoop_lzo::block::{BlockError, lzo1x, snappy};

use crate::support::inputs::generate_inputs;
use crate::support::{Format, LZO1X, SNAPPY, samples};

#[test]
fn lzo_output_decodes_with_lzo1x_crate_and_kernel() {
    for uncompressed in generate_inputs() {
        let compressed = LZO1X.compress(&uncompressed);
        let mut decoded = vec![0; uncompressed.len()];
        ::lzo1x::decompress(&compressed, &mut decoded).unwrap();
        assert!(decoded == uncompressed);
        assert!(LZO1X.decompress(&compressed, uncompressed.len()) == Ok(uncompressed));
    }
}

#[test]
fn snappy_output_decodes_with_snap_and_kernel() {
    for uncompressed in generate_inputs() {
        let compressed = SNAPPY.compress(&uncompressed);
        assert!(
            snap::raw::Decoder::new()
                .decompress_vec(&compressed)
                .unwrap()
                == uncompressed
        );
        assert!(SNAPPY.decompress(&compressed, uncompressed.len()) == Ok(uncompressed));
    }
}

#[test]
fn compression_succeeds_exactly_when_the_result_fits() {
    let mut rng = Rng::with_seed(3);
    for uncompressed in generate_inputs() {
        for format in [LZO1X, SNAPPY] {
            let compressed = format.compress(&uncompressed);
            for capacity in [compressed.len() - 1, rng.usize(..compressed.len())] {
                let result = format.compress_into(&uncompressed, capacity);
                assert_eq!(result, Err(BlockError::OutputTooSmall { capacity }));
            }
            assert!(format.compress_into(&uncompressed, compressed.len()) == Ok(compressed));
        }
    }
}

/// The checksums change with any tuning of the encoders. They show that every platform agrees.
#[test]
fn every_platform_writes_the_same_bytes() {
    let inputs = generate_inputs();
    let compute_checksum = |format: Format| {
        let compressed: Vec<_> = inputs
            .iter()
            .map(|uncompressed| format.compress(uncompressed))
            .collect();
        crc32fast::hash(&compressed.concat())
    };
    assert_eq!(
        [compute_checksum(LZO1X), compute_checksum(SNAPPY)],
        [3125445972, 1869218882]
    );
}

/// lzop decodes in place, so no tail of a block may expand by more than the bound allows.
#[test]
fn shortest_matches_stay_within_the_bound_after_zeros() {
    let mut rng = Rng::with_seed(4);
    for (run, repeat) in [(1, 5), (4, 4), (4, 5), (19, 4), (19, 5), (61, 5)] {
        let mut tail = samples::generate_random(&mut rng, 3000);
        while tail.len() < 150_000 {
            tail.extend(samples::generate_random(&mut rng, run));
            let start = tail.len() - rng.usize(2049..3000);
            tail.extend_from_within(start..start + repeat);
        }
        let zeros = vec![0; 100_000];
        let compressed = LZO1X.compress(&[&zeros[..], &tail].concat());
        assert!(compressed.len() - zeros.len() / 255 <= lzo1x::max_packed_len(tail.len()));
    }
}

#[test]
fn blocks_of_many_megabytes_round_trip_on_a_small_stack() {
    let uncompressed = samples::generate_typical(1 << 20).map(|(_, data)| data);
    let uncompressed = uncompressed.collect::<Vec<_>>().concat();
    let round_trips = move || {
        let (mut compressed, mut decoded) =
            (vec![0; uncompressed.len()], vec![0; uncompressed.len()]);
        let len = lzo1x::compress(&uncompressed, &mut compressed).unwrap();
        assert_eq!(
            lzo1x::decompress(&compressed[..len], &mut decoded),
            Ok(uncompressed.len())
        );
        assert!(decoded == uncompressed);
        decoded.fill(0);
        let len = snappy::compress(&uncompressed, &mut compressed).unwrap();
        assert_eq!(
            snappy::decompress(&compressed[..len], &mut decoded),
            Ok(uncompressed.len())
        );
        assert!(decoded == uncompressed);
    };
    let thread = std::thread::Builder::new().stack_size(48 << 10);
    thread.spawn(round_trips).unwrap().join().unwrap();
}

#[test]
fn typical_data_is_within_5_percent_of_reference_size() {
    for (name, uncompressed) in samples::generate_typical(256 << 10) {
        let reference = ::lzo1x::compress(&uncompressed, ::lzo1x::CompressLevel::new(3));
        assert!(
            LZO1X.compress(&uncompressed).len() * 100 <= reference.len() * 105,
            "{name}"
        );
        let reference = snap::raw::Encoder::new()
            .compress_vec(&uncompressed)
            .unwrap();
        assert!(
            SNAPPY.compress(&uncompressed).len() * 100 <= reference.len() * 105,
            "{name}"
        );
    }
}
