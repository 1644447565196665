//! Agreement with the reference libraries.

use fastrand::Rng;

use crate::support::inputs::{corrupt_bitstream, generate_boundary_value, generate_inputs};
use crate::support::libraries::{Liblzo2, Libsnappy};
use crate::support::{Format, LZO1X, SNAPPY, bitstreams};
use crate::tools::installed;

type Encoder<'a> = &'a dyn Fn(&[u8], &mut [u8]) -> usize;

/// Checks that each reads what the other writes, and that both read corrupt input identically.
fn cross_check(
    format: Format,
    mut streams: Vec<Vec<u8>>,
    encoders: &[Encoder],
    decoder: impl Fn(&[u8], &mut [u8]) -> Option<usize>,
) {
    let mut buffer = vec![0; 400_000];
    for uncompressed in generate_inputs() {
        let len = decoder(&format.compress(&uncompressed), &mut buffer).unwrap();
        assert!(buffer[..len] == uncompressed);
        for encoder in encoders {
            let len = encoder(&uncompressed, &mut buffer);
            assert!(
                format
                    .decompress(&buffer[..len], uncompressed.len())
                    .unwrap()
                    == uncompressed
            );
            streams.push(buffer[..len].to_vec());
        }
    }
    let mut rng = Rng::with_seed(8);
    for compressed in streams {
        let uncompressed_len = decoder(&compressed, &mut buffer).unwrap();
        let corrupt: Vec<_> = (0..8)
            .map(|_| corrupt_bitstream(&mut rng, &compressed))
            .collect();
        for compressed in corrupt.iter().chain([&compressed]) {
            let capacity = uncompressed_len + generate_boundary_value(&mut rng, 1000) - 1;
            let expected = decoder(compressed, &mut buffer[..capacity]).map(|len| &buffer[..len]);
            assert!(format.decompress(compressed, capacity).as_deref().ok() == expected);
        }
    }
}

#[test]
fn lzo_agrees_with_liblzo2_on_valid_and_corrupt_input() {
    let Some(lzo) = installed(Liblzo2::open()) else {
        return;
    };
    let mut rng = Rng::with_seed(9);
    cross_check(
        LZO1X,
        (0..1000)
            .map(|_| bitstreams::generate_lzo1x(&mut rng))
            .collect(),
        &[
            &|input, output| lzo.compress(input, output),
            &|input, output| lzo.compress_999(input, output),
        ],
        |input, output| lzo.decompress(input, output),
    );
}

#[test]
fn snappy_agrees_with_libsnappy_on_valid_and_corrupt_input() {
    let Some(snappy) = installed(Libsnappy::open()) else {
        return;
    };
    let mut rng = Rng::with_seed(10);
    cross_check(
        SNAPPY,
        (0..500)
            .map(|_| bitstreams::generate_snappy(&mut rng))
            .collect(),
        &[&|input, output| snappy.compress(input, output)],
        |input, output| snappy.decompress(input, output),
    );
}
