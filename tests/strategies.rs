//! Every strategy number of hadoop-lzo works, or is rejected with an error that names it.

#[path = "support/tools.rs"]
mod tools;

use std::ops::RangeInclusive;

use hadoop_lzo::block::{BlockError, Decoder, Encoder, StrategyError};

const TEXT: &[u8] = include_bytes!("golden/plain/crlf.txt");
const UNSET: i32 = Encoder::UNSET_LEVEL;

/// A family's name, its encoders and its decoders.
type Family = (&'static str, RangeInclusive<i32>, RangeInclusive<i32>);

const SYSTEM_FAMILIES: [Family; 6] = [
    ("LZO1B", 4..=17, 2..=3),
    ("LZO1C", 18..=31, 4..=7),
    ("LZO1F", 32..=33, 8..=11),
    ("LZO1Y", 39..=40, 18..=23),
    ("LZO1Z", 41..=41, 24..=25),
    ("LZO2A", 42..=42, 26..=27),
];

fn has_liblzo2() -> bool {
    tools::installed("LZO1B".parse::<Decoder>()).is_some()
}

fn compress(strategy: i32, level: i32, uncompressed: &[u8]) -> Vec<u8> {
    let encoder = Encoder::from_strategy(strategy, level).unwrap();
    let mut compressed = vec![0; encoder.max_packed_len(uncompressed.len())];
    let len = encoder.compress(uncompressed, &mut compressed).unwrap();
    compressed.truncate(len);
    compressed
}

fn assert_round_trips((name, encoders, decoders): Family) {
    let mut random_bytes = vec![0; 70_000];
    fastrand::Rng::with_seed(1).fill(&mut random_bytes);
    for strategy in encoders {
        for uncompressed in [&[], &b"x"[..], TEXT, &random_bytes] {
            let compressed = compress(strategy, UNSET, uncompressed);
            for number in decoders.clone() {
                let decoder = Decoder::from_strategy(number).unwrap();
                assert_eq!(name.parse(), Ok(decoder));
                let mut decoded = vec![0; uncompressed.len()];
                let len = decoder.decompress(&compressed, &mut decoded);
                assert_eq!(len, Ok(uncompressed.len()), "{strategy} to {number}");
                assert!(decoded == uncompressed, "{strategy} to {number}");
            }
        }
    }
}

#[test]
fn fast_lzo1x_variants_round_trip() {
    assert_round_trips(("LZO1X", 34..=37, 12..=17));
}

#[test]
fn other_families_round_trip() {
    if has_liblzo2() {
        SYSTEM_FAMILIES.into_iter().for_each(assert_round_trips);
    }
}

#[test]
fn other_families_reject_truncated_input_and_small_output() {
    for (name, encoders, _) in SYSTEM_FAMILIES.into_iter().filter(|_| has_liblzo2()) {
        let (decoder, uncompressed) = (name.parse::<Decoder>().unwrap(), &TEXT[..2000]);
        let compressed = compress(*encoders.start(), UNSET, uncompressed);
        for truncated_len in 0..compressed.len() {
            let result = decoder.decompress(&compressed[..truncated_len], &mut [0; 2000]);
            assert!(result.is_err(), "{name} truncated to {truncated_len}");
        }
        let too_small = |capacity| Err(BlockError::OutputTooSmall { capacity });
        assert_eq!(
            decoder.decompress(&compressed, &mut [0; 1999]),
            too_small(1999)
        );
        let encoder = Encoder::from_strategy(*encoders.start(), UNSET).unwrap();
        assert_eq!(encoder.compress(uncompressed, &mut [0; 10]), too_small(10));
    }
}

#[test]
fn configured_level_overrides_default_level() {
    if has_liblzo2() {
        let encoder = Encoder::from_strategy;
        assert_eq!(encoder(5, UNSET), encoder(15, UNSET));
        assert_eq!(encoder(6, UNSET), encoder(7, UNSET));
        assert_eq!(encoder(18, 3), encoder(23, UNSET));
        assert_ne!(encoder(18, 3), encoder(18, UNSET));
    }
}

#[cfg(feature = "lzo1x-999")]
#[test]
fn lzo1x_999_is_smaller_at_higher_levels() {
    assert_round_trips(("LZO1X", 38..=38, 12..=17));
    let compressed_len = |strategy, level| compress(strategy, level, TEXT).len();
    assert!(compressed_len(38, 1) < compressed_len(34, UNSET));
    assert!(compressed_len(38, 9) < compressed_len(38, 1));
    assert_eq!(compress(38, UNSET, TEXT), compress(38, 8, TEXT));
    for level in [-1, 0, 10] {
        let error = Encoder::from_strategy(38, level).unwrap_err().to_string();
        assert!(error.contains("from 1 to 9"), "{error}");
    }
}

#[cfg(not(feature = "lzo1x-999"))]
#[test]
fn a_build_without_lzo1x_999_names_the_feature() {
    let by_number = Encoder::from_strategy(38, UNSET).unwrap_err();
    let direct = Encoder::Lzo1x999(9).compress(TEXT, &mut []).unwrap_err();
    for error in [by_number.to_string(), direct.to_string()] {
        assert!(error.contains("feature lzo1x-999"), "{error}");
    }
}

#[test]
fn families_without_a_checked_decoder_are_rejected_by_name() {
    for (name, encoders, decoder) in [("LZO1", 0..=1, 0), ("LZO1A", 2..=3, 1)] {
        let error = Some(StrategyError::Unchecked(name));
        assert_eq!(Decoder::from_strategy(decoder).err(), error);
        assert_eq!(name.parse::<Decoder>().err(), error);
        for strategy in encoders {
            assert_eq!(Encoder::from_strategy(strategy, UNSET).err(), error);
        }
    }
}

#[test]
fn rejects_invalid_settings() {
    assert_eq!(
        Encoder::from_strategy(43, 1),
        Err(StrategyError::Unknown(43))
    );
    assert_eq!(Decoder::from_strategy(-1), Err(StrategyError::Unknown(-1)));
    assert_eq!(
        Encoder::from_strategy(40, 5),
        Err(StrategyError::LevelForLzo1y)
    );
    assert!("LZO1X_999".parse::<Decoder>().is_err());
    assert_eq!("lzo1x_asm_fast_safe".parse(), Ok(Decoder::Lzo1x));
}
