//! The statuses that `snappy-c.h` promises.

#[path = "../src/lib.rs"]
mod library;

use std::ptr::{null, null_mut};

use library::*;

const HELLO: &[u8] = b"\x05\x10hello";

#[test]
fn compressing_needs_room_for_the_bound() {
    let mut packed = [0; 37];
    assert_eq!(snappy_max_compressed_length(5), packed.len());
    let mut compress = |mut len| {
        // SAFETY: the pointers are valid for their lengths.
        let status =
            unsafe { snappy_compress(b"hello".as_ptr(), 5, packed.as_mut_ptr(), &raw mut len) };
        (status, len)
    };
    assert_eq!([compress(36), compress(37)], [(2, 36), (0, 7)]);
    assert_eq!(&packed[..7], HELLO);
}

#[test]
fn decoding_tells_short_room_from_bad_input() {
    let mut plain = [0; 8];
    let mut decode = |packed: &[u8], mut len| {
        // SAFETY: the pointers are valid for their lengths.
        let status = unsafe {
            snappy_uncompress(
                packed.as_ptr(),
                packed.len(),
                plain.as_mut_ptr(),
                &raw mut len,
            )
        };
        (status, len)
    };
    assert_eq!(decode(HELLO, 4), (2, 4));
    assert_eq!(decode(&HELLO[..6], 8), (1, 8));
    assert_eq!(decode(b"\x04\x10hello", 8), (1, 8));
    assert_eq!(decode(HELLO, 8), (0, 5));
    assert_eq!(&plain, b"hello\0\0\0");
}

#[test]
fn inspecting_refuses_bad_input_and_null() {
    let mut len = 0;
    // SAFETY: the pointers are null or valid for their lengths.
    let statuses = unsafe {
        [
            snappy_uncompressed_length(HELLO.as_ptr(), 7, &raw mut len),
            snappy_uncompressed_length([0x80].as_ptr(), 1, &raw mut len),
            snappy_uncompressed_length(HELLO.as_ptr(), 7, null_mut()),
            snappy_validate_compressed_buffer(HELLO.as_ptr(), 7),
            snappy_validate_compressed_buffer(HELLO.as_ptr(), 6),
            snappy_validate_compressed_buffer(null(), 7),
        ]
    };
    assert_eq!((statuses, len), ([0, 1, 1, 0, 1, 1], 5));
}

#[test]
fn high_level_writes_less_and_invalid_level_is_rejected() {
    let text = include_bytes!("../../../tests/golden/plain/crlf.txt");
    let compress = |level| {
        let mut output = vec![0; snappy_max_compressed_length(text.len())];
        let mut len = output.len();
        // SAFETY: `text` is readable for `text.len()` bytes, and `output` is writable for `len`.
        let status = unsafe {
            snappy_compress_with_level(
                text.as_ptr(),
                text.len(),
                level,
                output.as_mut_ptr(),
                &raw mut len,
            )
        };
        (status == 0).then_some(len).ok_or(status)
    };
    assert!(compress(8).unwrap() < compress(1).unwrap());
    assert_eq!([-1, 0, 10, 264].map(compress), [Err(1); 4]);
}
