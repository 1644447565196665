//! Every encoder and level: the same bytes on every tier and for any sufficient capacity, decoded by
//! liblzo2 and snap.
#![no_main]

use hadoop_lzo::block::{BlockError, Tier, lzo1x, snappy};
use hadoop_lzo_fuzz::LIBLZO2;

/// For each format, the levels with parameters of their own. `None` is the fast encoder.
const LEVELS: [(Option<u8>, u8); 5] = [
    (None, 1),
    (Some(5), 7),
    (Some(7), 7),
    (Some(8), 8),
    (Some(9), 9),
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&[copies, gap, level_index], sample)) = input.split_first_chunk() else {
        return;
    };
    let uncompressed = repeat_sample(sample, copies, gap);
    let (lzo_level, snappy_level) = LEVELS[usize::from(level_index) % LEVELS.len()];

    let compressed = compress(
        |tier, output| match lzo_level {
            None => lzo1x::compress_on(tier, &uncompressed, output),
            Some(level) => lzo1x::compress_with_level_on(tier, &uncompressed, output, level),
        },
        lzo1x::max_packed_len(uncompressed.len()),
    );
    let mut decoded = vec![0; uncompressed.len()];
    assert_eq!(
        LIBLZO2.decompress(&compressed, &mut decoded),
        Some(uncompressed.len())
    );
    assert!(decoded == *uncompressed);

    let compressed = compress(
        |tier, output| snappy::compress_with_level_on(tier, &uncompressed, output, snappy_level),
        snappy::max_packed_len(uncompressed.len()),
    );
    let decoded = snap::raw::Decoder::new().decompress_vec(&compressed);
    assert!(decoded.unwrap() == *uncompressed);
});

/// Repeats a short sample, slightly modified, to reach long blocks and long distances.
fn repeat_sample(sample: &[u8], copies: u8, gap: u8) -> Box<[u8]> {
    let mut uncompressed = sample.to_vec();
    for copy in 0..copies.saturating_sub(232) {
        uncompressed.resize(uncompressed.len() + usize::from(gap).pow(2) / 4, copy);
        uncompressed.extend(sample.iter().map(|byte| byte.wrapping_add(copy % 3)));
    }
    uncompressed.into()
}

fn compress(
    encoder: impl Fn(Tier, &mut [u8]) -> Result<usize, BlockError>,
    bound: usize,
) -> Vec<u8> {
    let mut compressed = vec![0; bound];
    let len = encoder(Tier::current(), &mut compressed).unwrap();
    compressed.truncate(len);
    for tier in Tier::available() {
        let mut exact = vec![0xa5; len];
        assert_eq!(encoder(tier, &mut exact), Ok(len));
        assert!(exact == compressed, "{tier:?} differs");
    }
    assert!(encoder(Tier::current(), &mut vec![0; len - 1]).is_err());
    compressed
}
