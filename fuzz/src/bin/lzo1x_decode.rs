//! The LZO1X decoder, on every tier, against liblzo2's safe decoder.
#![no_main]

use hadoop_lzo::block::lzo1x;
use hadoop_lzo_fuzz::{LIBLZO2, assert_decodes_to, get_boundary_capacities};

const MAX_UNCOMPRESSED_LEN: usize = 1 << 17;

libfuzzer_sys::fuzz_target!(|compressed: &[u8]| {
    let mut expected = vec![0; MAX_UNCOMPRESSED_LEN + 300];
    let Some(len) = LIBLZO2.decompress(compressed, &mut expected[..MAX_UNCOMPRESSED_LEN]) else {
        assert_decodes_to(lzo1x::decompress_on, compressed, MAX_UNCOMPRESSED_LEN, None);
        let capacity = compressed.len().min(MAX_UNCOMPRESSED_LEN);
        return assert_decodes_to(lzo1x::decompress_on, compressed, capacity, None);
    };
    for capacity in get_boundary_capacities(len) {
        let expected = (capacity >= len).then_some(&expected[..len]);
        assert_decodes_to(lzo1x::decompress_on, compressed, capacity, expected);
    }
});
