//! The C API gives a status for every misuse that it can see.

#[path = "../src/c_api.rs"]
mod c_api;

use std::ffi::{CStr, c_int};
use std::ptr::{null, null_mut};

use c_api::*;

type Call = unsafe extern "C" fn(*const u8, usize, *mut u8, *mut usize) -> c_int;
type Bound = extern "C" fn(usize) -> usize;

const TEXT: &[u8] = include_bytes!("../../../tests/golden/plain/crlf.txt");
const FORMATS: [(Call, Call, Bound); 2] = [
    (
        hlzo_lzo1x_compress,
        hlzo_lzo1x_decompress,
        hlzo_lzo1x_compress_bound,
    ),
    (
        hlzo_snappy_compress,
        hlzo_snappy_decompress,
        hlzo_snappy_compress_bound,
    ),
];

/// Makes a call with `capacity` bytes of room, and checks that it stays inside them.
fn run(call: Call, input: &[u8], capacity: usize) -> Result<Vec<u8>, c_int> {
    let (mut output, mut len) = (vec![0xa5; capacity + 256], capacity);
    // SAFETY: the pointers are valid for their lengths.
    let status = unsafe {
        call(
            input.as_ptr(),
            input.len(),
            output.as_mut_ptr(),
            &raw mut len,
        )
    };
    assert_eq!(output[capacity..], [0xa5; 256]);
    if status != HLZO_OK {
        assert_eq!(len, capacity);
        return Err(status);
    }
    output.truncate(len);
    Ok(output)
}

#[test]
fn exact_room_is_enough_and_one_byte_less_is_not() {
    for (compress, decompress, bound) in FORMATS {
        for plain in [&TEXT[..1], &TEXT[..100], TEXT, &TEXT.repeat(20)] {
            let packed = run(compress, plain, bound(plain.len())).unwrap();
            for (call, input, output) in [(compress, plain, &*packed), (decompress, &packed, plain)]
            {
                assert!(run(call, input, output.len()).unwrap() == output);
                assert_eq!(
                    run(call, input, output.len() - 1),
                    Err(HLZO_OUTPUT_TOO_SMALL)
                );
            }
        }
    }
}

#[test]
fn cut_and_invalid_input_are_told_apart() {
    let invalid: [&[u8]; 2] = [b"\x12a\x40\xff\x11\0\0", b"\x05\x00a\x01\x09"];
    for ((compress, decompress, bound), invalid) in FORMATS.into_iter().zip(invalid) {
        let packed = run(compress, TEXT, bound(TEXT.len())).unwrap();
        for cut in [0, 10, packed.len() - 1] {
            assert_eq!(
                run(decompress, &packed[..cut], TEXT.len()),
                Err(HLZO_TRUNCATED)
            );
        }
        assert_eq!(run(decompress, invalid, 100), Err(HLZO_INVALID_DATA));
    }
}

#[test]
fn impossible_pointers_and_lengths_are_bad_arguments() {
    let (src, mut room) = (TEXT.as_ptr(), [0; 64]);
    let dst = room.as_mut_ptr();
    for call in FORMATS.into_iter().flat_map(|format| [format.0, format.1]) {
        for (src, src_len, dst, mut dst_len) in [
            (null(), 1, dst, 64),
            (src, 1, null_mut(), 64),
            (src, usize::MAX, dst, 64),
            (src, 1, dst, usize::MAX),
        ] {
            // SAFETY: each of these is refused before any buffer is touched.
            let status = unsafe { call(src, src_len, dst, &raw mut dst_len) };
            assert_eq!(status, HLZO_BAD_ARGUMENT);
        }
        // SAFETY: as above.
        assert_eq!(unsafe { call(src, 1, dst, null_mut()) }, HLZO_BAD_ARGUMENT);
    }
    for (_, _, bound) in FORMATS {
        assert_eq!(bound(usize::MAX), 0);
    }
}

#[test]
fn null_is_fine_for_no_bytes() {
    for (compress, decompress, _) in FORMATS {
        let (mut packed, mut packed_len, mut plain_len) = ([0; 8], 8, 0);
        // SAFETY: the pointers are valid for their lengths.
        let statuses = unsafe {
            [
                compress(null(), 0, packed.as_mut_ptr(), &raw mut packed_len),
                decompress(packed.as_ptr(), packed_len, null_mut(), &raw mut plain_len),
            ]
        };
        assert_eq!(statuses, [HLZO_OK; 2]);
    }
}

#[test]
fn a_buffer_can_be_compressed_and_decoded_in_place() {
    for (compress, decompress, _) in FORMATS {
        let mut buffer = TEXT.to_vec();
        let (start, mut packed_len, mut plain_len) = (buffer.as_mut_ptr(), TEXT.len(), TEXT.len());
        // SAFETY: the pointers are valid for their lengths.
        let statuses = unsafe {
            [
                compress(start, TEXT.len(), start, &raw mut packed_len),
                decompress(start, packed_len, start, &raw mut plain_len),
            ]
        };
        assert_eq!(statuses, [HLZO_OK; 2]);
        assert!(packed_len < plain_len && buffer == TEXT);
    }
}

#[test]
fn snappy_tells_its_decoded_size() {
    let mut size = 0;
    // SAFETY: the pointers are null or valid for their lengths.
    let statuses = unsafe {
        [
            hlzo_snappy_decompressed_size([0xac, 2].as_ptr(), 2, &raw mut size),
            hlzo_snappy_decompressed_size(null(), 0, &raw mut size),
            hlzo_snappy_decompressed_size([0].as_ptr(), 1, null_mut()),
        ]
    };
    assert_eq!(
        (statuses, size),
        ([HLZO_OK, HLZO_TRUNCATED, HLZO_BAD_ARGUMENT], 300)
    );
}

#[test]
fn every_status_has_its_own_text() {
    // SAFETY: both functions give static C strings.
    let text = |pointer| unsafe { CStr::from_ptr(pointer) }.to_str().unwrap();
    let texts = (-1..=HLZO_INTERNAL_ERROR).map(|status| text(hlzo_error_text(status)));
    assert_eq!(texts.collect::<std::collections::HashSet<_>>().len(), 7);
    assert_eq!(text(hlzo_version()), env!("CARGO_PKG_VERSION"));
}

#[cfg(feature = "lzo1x-999")]
#[test]
fn high_level_writes_less_and_invalid_level_is_rejected() {
    let functions = [
        hlzo_lzo1x_compress_with_level,
        hlzo_snappy_compress_with_level,
    ];
    for (function, (compress, decompress, bound)) in functions.into_iter().zip(FORMATS) {
        let compress_with_level = |level| {
            let mut output = vec![0; bound(TEXT.len())];
            let mut len = output.len();
            // SAFETY: `TEXT` is readable for `TEXT.len()` bytes, and `output` is writable for `len`.
            let status = unsafe {
                function(
                    TEXT.as_ptr(),
                    TEXT.len(),
                    output.as_mut_ptr(),
                    &raw mut len,
                    level,
                )
            };
            (status == HLZO_OK)
                .then(|| output[..len].to_vec())
                .ok_or(status)
        };
        let compressed = compress_with_level(8).unwrap();
        assert!(compressed.len() < run(compress, TEXT, bound(TEXT.len())).unwrap().len());
        assert!(run(decompress, &compressed, TEXT.len()).unwrap() == TEXT);
        for level in [-1, 0, 10, 264] {
            assert_eq!(compress_with_level(level), Err(HLZO_BAD_ARGUMENT));
        }
    }
}
