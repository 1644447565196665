//! The Snappy decoder, on every tier, against snap.
#![no_main]

use hadoop_lzo::block::snappy;
use hadoop_lzo_fuzz::{assert_decodes_to, get_boundary_capacities};

const MAX_UNCOMPRESSED_LEN: usize = 1 << 17;

libfuzzer_sys::fuzz_target!(|compressed: &[u8]| {
    // A mutation seldom keeps the declared length correct, so fix it for a second comparison.
    if let Err(snap::Error::HeaderMismatch { got_len, .. }) = compare_with_snap(compressed) {
        let prefix_len = compressed.iter().position(|&byte| byte < 0x80).unwrap() + 1;
        let prefix = [got_len | 0x80, got_len >> 7 | 0x80, got_len >> 14].map(|bits| bits as u8);
        let _ = compare_with_snap(&[&prefix, &compressed[prefix_len..]].concat());
    }
});

fn compare_with_snap(compressed: &[u8]) -> Result<usize, snap::Error> {
    let len = snap::raw::decompress_len(compressed)
        .unwrap_or(0)
        .min(MAX_UNCOMPRESSED_LEN);
    let mut expected = vec![0; len];
    let result = snap::raw::Decoder::new().decompress(compressed, &mut expected);
    // snap takes a length prefix of more than the five bytes that the format allows.
    let is_valid = result.is_ok() && compressed.iter().take(5).any(|&byte| byte < 0x80);
    for capacity in get_boundary_capacities(len) {
        if len < MAX_UNCOMPRESSED_LEN {
            let expected = (is_valid && capacity >= len).then_some(&expected[..]);
            assert_decodes_to(snappy::decompress_on, compressed, capacity, expected);
        }
    }
    assert!(len == MAX_UNCOMPRESSED_LEN || snappy::validate(compressed).is_ok() == is_valid);
    result
}
