//! Every container's parser, driven as a stream drives it. No tool is needed, so these tests also
//! run under emulation.

#[path = "support/streams.rs"]
mod streams;

use std::fs;
use std::path::Path;

use hadoop_lzo::block::{Decoder, Encoder};
use hadoop_lzo::format::lzop::Header;
use hadoop_lzo::format::{Container, Ending, FormatErrorKind, Progress, Reader};
use streams::{FORMATS, create_writer, read_file, write_file};

fn generate_sample() -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(1);
    let lines = (0..150).flat_map(|line| format!("line {line}\n").into_bytes());
    lines.chain((0..400).map(|_| random.u8(..))).collect()
}

#[test]
fn golden_files_decode_with_any_read_ahead() {
    let golden = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden");
    let mut file_count = 0;
    for row in fs::read_to_string(golden.join("MANIFEST.tsv"))
        .unwrap()
        .lines()
    {
        let cells: Vec<_> = row.split('\t').collect();
        let (container, _, decoder) = match cells[2] {
            "lzop" => FORMATS[0],
            "lzo_deflate" if !cells[5].contains("decompressor") => FORMATS[1],
            "snappy" => FORMATS[2],
            _ => continue,
        };
        let [file, expected] =
            [cells[0], cells[1]].map(|name| fs::read(golden.join(name)).unwrap());
        for read_ahead_len in [0, 1, 5000, usize::MAX / 2] {
            let (decoded, result) =
                read_file(Reader::new(container, decoder), &file, read_ahead_len);
            assert!(
                decoded == expected && result.is_ok(),
                "{}: {result:?}",
                cells[0]
            );
        }
        file_count += 1;
    }
    assert!(file_count > 60, "only {file_count} golden files");
}

#[test]
fn truncation_at_any_byte_gives_a_prefix_and_the_same_result_for_any_read_ahead() {
    let data = generate_sample();
    for (container, encoder, decoder) in FORMATS {
        let file = write_file(container, encoder, &data, Ending::Close);
        let reader = Reader::new(container, decoder);
        assert!(read_file(reader, &file, 0) == (data.clone(), Ok(())));
        let mut undetected_count = 0;
        for len in 1..file.len() {
            let exact = read_file(reader, &file[..len], 0);
            assert!(data.starts_with(&exact.0));
            assert_eq!(exact, read_file(reader, &file[..len], 10_000));
            undetected_count += usize::from(exact.1.is_ok());
        }
        let block_count = data
            .len()
            .div_ceil(create_writer(container, encoder).block_len());
        let expected_count = match container {
            Container::Lzop => 1,
            Container::FramedSnappy | Container::SnappyJava => block_count,
            _ => block_count - 1,
        };
        assert_eq!(undetected_count, expected_count, "{container:?}");
    }
}

#[test]
fn concatenated_streams_are_read_whole() {
    let data = generate_sample();
    for &(container, encoder, decoder) in &FORMATS[..5] {
        let file = write_file(container, encoder, &data, Ending::Close).repeat(3);
        assert!(read_file(Reader::new(container, decoder), &file, 0) == (data.repeat(3), Ok(())));
    }
}

#[test]
fn salvage_loses_only_the_block_with_a_corrupt_header() {
    let data: Vec<u8> = (0..400)
        .flat_map(|line| format!("line {line}\n").into_bytes())
        .collect();
    for &(container, encoder, decoder) in &FORMATS[..5] {
        let block_len = create_writer(container, encoder).block_len();
        let offset = write_file(container, encoder, &data[..2 * block_len], Ending::More).len();
        let mut file = write_file(container, encoder, &data, Ending::Close);
        file[offset..][..8].fill(0x7f);
        let mut reader = Reader::new(container, decoder);
        let (before, result) = read_file(&mut reader, &file, 0);
        assert_eq!(result.unwrap_err().offset, offset as u64);
        reader.skip_corrupt_range();
        let (after, result) = read_file(&mut reader, &file, 0);
        assert_eq!(result, Ok(()));
        assert!(
            before == data[..2 * block_len] && after == data[3 * block_len..],
            "{container:?}"
        );
    }
}

#[test]
fn framed_snappy_skips_padding_and_agrees_with_the_snap_crate() {
    let data = generate_sample();
    let mut file = write_file(
        Container::FramedSnappy,
        Encoder::Snappy,
        &data,
        Ending::Close,
    );
    file.splice(10..10, *b"\xfe\x03\0\0pad\x80\0\0\0");
    let mut by_snap = Vec::new();
    std::io::copy(&mut snap::read::FrameDecoder::new(&file[..]), &mut by_snap).unwrap();
    assert_eq!(by_snap, data);
    let reader = Reader::new(Container::FramedSnappy, Decoder::Snappy);
    assert_eq!(read_file(reader, &file, 0), (data, Ok(())));
    assert!(read_file(reader, &file[..15], 0).1.is_err());
}

#[test]
fn finished_member_may_lack_its_end_marker_but_interrupted_one_may_not() {
    let data = generate_sample();
    let read_with_ending = |ending| {
        let file = write_file(Container::Lzop, Encoder::Lzo1x, &data, ending);
        let (decoded, result) = read_file(Reader::new(Container::Lzop, Decoder::Lzo1x), &file, 0);
        assert_eq!(decoded, data);
        result.map_err(|error| (error.kind, file.len() as u64 - error.offset))
    };
    assert_eq!(read_with_ending(Ending::Pause), Ok(()));
    assert_eq!(
        read_with_ending(Ending::More),
        Err((FormatErrorKind::MissingEndMarker, 0))
    );
}

#[test]
fn finished_member_may_be_followed_by_another() {
    let data = generate_sample();
    let members = [Ending::Pause, Ending::Close]
        .map(|ending| write_file(Container::Lzop, Encoder::Lzo1x, &data, ending));
    let reader = Reader::new(Container::Lzop, Decoder::Lzo1x);
    assert_eq!(
        read_file(reader, &members.concat(), 0),
        (data.repeat(2), Ok(()))
    );
}

#[test]
fn rejects_impossible_lengths_before_asking_for_capacity() {
    let mut file = Header::new(Encoder::Lzo1x, 0).to_bytes();
    let offset = file.len() as u64;
    file.extend([60_000_000_u32, 100].map(u32::to_be_bytes).as_flattened());
    let kind = FormatErrorKind::ImpossibleLengths {
        compressed_len: 100,
        uncompressed_len: 60_000_000,
    };
    let reader = Reader::new(Container::Lzop, Decoder::Lzo1x);
    assert_eq!(read_file(reader, &file, 0).1, Err(kind.with_offset(offset)));
}

#[test]
fn long_lzo_chunk_asks_for_exactly_its_length() {
    let data = vec![0; 3 << 20];
    let chunk = write_file(Container::Raw, Encoder::Lzo1x, &data, Ending::Close);
    let file = [
        [1 << 30, chunk.len() as u32]
            .map(u32::to_be_bytes)
            .as_flattened(),
        &chunk,
    ]
    .concat();
    let progress = Reader::new(Container::BlockStream, Decoder::Lzo1x).read(
        &file,
        true,
        &mut vec![0; 1 << 20],
    );
    assert_eq!(
        progress,
        Ok(Progress::Need {
            input: file.len(),
            room: data.len()
        })
    );
}
