//! A reader with detection reads every container by its content, and never misreads a corrupt file.

#[path = "support/streams.rs"]
mod streams;

use std::fs;
use std::path::Path;

use hadoop_lzo::block::{Decoder, Encoder};
use hadoop_lzo::format::{Container, Ending, FormatErrorKind, MAX_BLOCK_LEN, Progress, Reader};
use streams::{FORMATS, read_file, write_file};

/// A reader for each suffix that a codec registers.
fn list_readers() -> impl Iterator<Item = Reader> {
    (FORMATS[..4].iter())
        .map(|&(container, _, decoder)| Reader::new(container, decoder).with_detection())
}

fn generate_data(random: &mut fastrand::Rng, max_len: usize) -> Vec<u8> {
    let len = random.usize(2..max_len);
    let mut data: Vec<u8> = match random.u8(..4) {
        0 => (0..len).map(|_| random.u8(..)).collect(),
        1 => (0..len).map(|_| random.u8(b'a'..b'e')).collect(),
        _ => (0..len / 4 + 1)
            .flat_map(|row| format!("{row},item {}\n", random.u16(..300)).into_bytes())
            .collect(),
    };
    data.truncate(len);
    data
}

#[test]
fn files_of_other_writers_are_read_under_any_suffix() {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/foreign");
    let expected = fs::read(directory.join("a.txt")).unwrap();
    let paths = fs::read_dir(&directory)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let paths: Vec<_> = paths
        .filter(|path| {
            path.file_name()
                .unwrap()
                .to_str()
                .unwrap()
                .starts_with("a-")
        })
        .collect();
    assert_eq!(paths.len(), 12);
    for path in paths {
        for reader in list_readers() {
            for read_ahead_len in [0, 1 << 20] {
                let (decoded, result) =
                    read_file(reader, &fs::read(&path).unwrap(), read_ahead_len);
                assert!(
                    result.is_ok() && decoded == expected,
                    "{path:?}, {reader:?}: {result:?}"
                );
            }
        }
    }
}

#[test]
fn every_container_is_detected_for_generated_data() {
    let mut random = fastrand::Rng::with_seed(1);
    for case in 0..300 {
        let data = generate_data(&mut random, [40, 3000, 30_000][case % 3]);
        for (container, encoder, _) in FORMATS {
            let file = write_file(container, encoder, &data, Ending::Close);
            for reader in list_readers() {
                let (decoded, result) = read_file(reader, &file, 0);
                assert!(
                    result.is_ok() && decoded == data,
                    "case {case}, {container:?}, {encoder:?}, {reader:?}: {result:?}"
                );
            }
        }
    }
}

/// Raw files are left out: nothing in them could tell a corrupt one from a valid one.
#[test]
fn corrupt_file_is_never_read_as_another_format() {
    let mut random = fastrand::Rng::with_seed(2);
    for case in 0..30_000 {
        let (container, encoder, decoder) = FORMATS[[0, 0, 0, 1, 1, 2, 3, 4, 7][case % 9]];
        let data = generate_data(&mut random, [330, 1500][case % 2]);
        let mut file = write_file(container, encoder, &data, Ending::Close);
        let position = random.usize(..file.len().min([12, 60][case / 9 % 2]));
        match random.u8(..4) {
            0 => file[position] ^= 1 << random.u8(..8),
            1 => file[position] = random.u8(..),
            2 => file[position] = 0,
            _ => file.truncate(random.usize(1..file.len())),
        }
        for mut reader in list_readers() {
            let (decoded, result) = read_file(&mut reader, &file, 0);
            let cursor = reader.cursor();
            let is_own_format = (cursor.container(), cursor.decoder()) == (container, decoder);
            assert!(
                is_own_format || (decoded.is_empty() && result.is_err()),
                "case {case}: {container:?} was read as {cursor:?}: {:02x?}",
                &file[..file.len().min(24)]
            );
        }
    }
}

#[test]
fn file_in_the_expected_container_is_not_read_ahead() {
    let data = generate_data(&mut fastrand::Rng::with_seed(3), 30_000);
    for &(container, encoder, decoder) in &FORMATS[..4] {
        let file = write_file(container, encoder, &data, Ending::Close);
        let mut reader = Reader::new(container, decoder).with_detection();
        let (mut input_len, mut output) = (0, vec![0; 1 << 16]);
        while let Progress::Need { input, .. } =
            reader.read(&file[..input_len], false, &mut output).unwrap()
        {
            input_len = input;
        }
        assert_eq!(reader.cursor().offset(), input_len as u64, "{container:?}");
    }
}

#[test]
fn rejects_raw_snappy_over_the_limit_from_its_first_bytes() {
    let mut file = write_file(
        Container::Raw,
        Encoder::Snappy,
        &[b'x'; 100_000],
        Ending::Close,
    );
    // The declared length, 100,000, becomes 2^27.
    file.splice(..3, [0x80, 0x80, 0x80, 0x40]);
    const { assert!(1 << 27 > MAX_BLOCK_LEN) };
    let mut reader = Reader::new(Container::BlockStream, Decoder::Snappy).with_detection();
    let error = reader.read(&file[..4096], false, &mut []).unwrap_err();
    assert_eq!(
        error.kind,
        FormatErrorKind::RawTooLong {
            actual: "raw Snappy"
        }
    );
}

#[test]
fn names_unsupported_and_empty_files() {
    let reader = Reader::new(Container::Lzop, Decoder::Lzo1x).with_detection();
    let get_message = |file: &[u8]| read_file(reader, file, 0).1.unwrap_err().to_string();
    assert!(get_message(b"\x1f\x8b\x08\0\0\0\0\0\0\x03").contains("this is a gzip file"));
    assert!(get_message(b"uncompressed text\n").contains("not an lzop file"));
    assert!(get_message(&[0; 4]).contains("empty"));
    assert!(get_message(&vec![0; 1 << 20]).contains("not an lzop file"));
}
