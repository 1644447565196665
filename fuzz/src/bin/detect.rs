//! Detection returns only what the detected container's own reader returns, for any read-ahead.
#![no_main]

use hadoop_lzo::format::Reader;
use hadoop_lzo_fuzz::streams::{FORMATS, read_file};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&read_ahead_len, file)) = input.split_last() else {
        return;
    };
    let (container, _, decoder) = FORMATS[usize::from(read_ahead_len % 4)];
    let expected = Reader::new(container, decoder);
    let mut reader = expected.with_detection();
    let (decoded, result) = read_file(&mut reader, file, read_ahead_len.into());

    let (decoded_at_once, result_at_once) =
        read_file(expected.with_detection(), file, file.len() + 1);
    assert!(decoded_at_once == decoded && result_at_once.is_ok() == result.is_ok());

    let detected = Reader::new(reader.cursor().container(), reader.cursor().decoder());
    let (decoded_directly, direct_result) = read_file(detected, file, 0);
    assert!(decoded_directly == decoded && direct_result.is_ok() == result.is_ok());

    // A file that the expected container accepts is never read as another.
    let (decoded_as_expected, expected_result) = read_file(expected, file, 0);
    assert!(expected_result.is_err() || decoded_as_expected == decoded);
});
