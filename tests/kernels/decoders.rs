//! The guarantees of the decoders.

use fastrand::Rng;
use hadoop_lzo::block::BlockError::{
    InvalidDistance, InvalidLength, InvalidLengthPrefix, OutputTooSmall, TrailingData, Truncated,
};
use hadoop_lzo::block::snappy;

use crate::support::bitstreams::{self, MAX_UNCOMPRESSED_LEN};
use crate::support::inputs::{corrupt_bitstream, generate_inputs};
use crate::support::{LZO1X, SNAPPY};

#[test]
fn every_lzo_instruction_decodes_as_in_the_lzo1x_crate() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..1000 {
        let compressed = bitstreams::generate_lzo1x(&mut rng);
        let uncompressed = LZO1X.decompress(&compressed, MAX_UNCOMPRESSED_LEN).unwrap();
        let mut expected = vec![0; uncompressed.len()];
        ::lzo1x::decompress(&compressed, &mut expected).unwrap();
        assert!(uncompressed == expected);

        let capacity = uncompressed.len() - 1;
        assert_eq!(
            LZO1X.decompress(&compressed, capacity),
            Err(OutputTooSmall { capacity })
        );
        assert!(LZO1X.decompress(&compressed, uncompressed.len()) == Ok(uncompressed));
    }
}

#[test]
fn snappy_agrees_with_snap_on_valid_and_corrupt_input() {
    let mut rng = Rng::with_seed(6);
    let mut encoder = snap::raw::Encoder::new();
    let mut streams: Vec<_> = (0..500)
        .map(|_| bitstreams::generate_snappy(&mut rng))
        .collect();
    streams.extend(
        generate_inputs()
            .iter()
            .map(|uncompressed| encoder.compress_vec(uncompressed).unwrap()),
    );
    let mut buffer = vec![0; 300_000];
    let mut assert_agreement = |compressed: &[u8]| {
        let expected = snap::raw::Decoder::new().decompress(compressed, &mut buffer);
        let result = SNAPPY.decompress(compressed, buffer.len());
        assert!(result.as_deref().ok() == expected.ok().map(|len| &buffer[..len]));
        if !matches!(result, Err(OutputTooSmall { .. })) {
            assert_eq!(snappy::validate(compressed), result.clone().map(drop));
        }
        result
    };
    for compressed in streams {
        let uncompressed = assert_agreement(&compressed).unwrap();
        assert!(SNAPPY.decompress(&compressed, uncompressed.len()) == Ok(uncompressed));
        for _ in 0..8 {
            _ = assert_agreement(&corrupt_bitstream(&mut rng, &compressed));
        }
    }
}

#[test]
fn prefix_of_valid_bitstream_is_truncated() {
    let mut rng = Rng::with_seed(7);
    for _ in 0..500 {
        let streams = [
            bitstreams::generate_lzo1x(&mut rng),
            bitstreams::generate_snappy(&mut rng),
        ];
        for (format, compressed) in [LZO1X, SNAPPY].iter().zip(streams) {
            let compressed_len = rng.usize(..compressed.len());
            let result = format.decompress(&compressed[..compressed_len], MAX_UNCOMPRESSED_LEN);
            assert_eq!(result, Err(Truncated { compressed_len }));
        }
    }
}

#[test]
fn lzo_errors_carry_their_values() {
    let decode = |compressed| LZO1X.decompress(compressed, 8);
    assert_eq!(decode(b"\x11\0\0"), Ok(vec![]));
    assert_eq!(decode(b"\x12a"), Err(Truncated { compressed_len: 2 }));
    assert_eq!(
        decode(b"\x12a\xe0\0\x11\0\0"),
        Err(OutputTooSmall { capacity: 8 })
    );
    assert_eq!(
        decode(b"\x12a\x04\0\x11\0\0"),
        Err(InvalidDistance {
            position: 2,
            distance: 2,
            len: 2
        })
    );
    assert_eq!(
        decode(b"\x11\0\0\0"),
        Err(TrailingData {
            position: 3,
            compressed_len: 4
        })
    );
}

#[test]
fn snappy_errors_carry_their_values() {
    let decode = |compressed| SNAPPY.decompress(compressed, 8);
    assert_eq!(decode(b"\0"), Ok(vec![]));
    assert_eq!(decode(b""), Err(Truncated { compressed_len: 0 }));
    assert_eq!(
        decode(b"\xff\xff\xff\xff\x0f"),
        Err(OutputTooSmall { capacity: 8 })
    );
    assert_eq!(decode(b"\xff\xff\xff\xff\x10"), Err(InvalidLengthPrefix));
    assert_eq!(
        decode(b"\x05\0a\x01\0"),
        Err(InvalidDistance {
            position: 3,
            distance: 0,
            len: 4
        })
    );
    assert_eq!(
        decode(b"\x01\x04ab"),
        Err(InvalidLength {
            position: 1,
            len: 2,
            remaining_len: 1
        })
    );
}
