//! The block search and the index agree with a scan from the start, at a bounded cost.

use std::io;

use hadoop_lzo::block::{Decoder, Encoder};
use hadoop_lzo::format::lzop::Header;
use hadoop_lzo::format::scan::index::{self, Coverage, Index, IndexError, IndexErrorKind};
use hadoop_lzo::format::scan::search::{self, SearchResult};
use hadoop_lzo::format::scan::{BlockScanner, Source, detect_splittable_format};
use hadoop_lzo::format::{Checksum, Container, Cursor, Ending, Writer};

/// A file in memory that counts what is read from it.
struct CountingSource<'a> {
    bytes: &'a [u8],
    bytes_read: usize,
}

impl<'a> CountingSource<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        Self {
            bytes,
            bytes_read: 0,
        }
    }
}

impl Source for CountingSource<'_> {
    fn read_at(&mut self, offset: u64, len: usize, bytes: &mut Vec<u8>) -> io::Result<()> {
        let rest = self.bytes.get(offset as usize..).unwrap_or_default();
        let range = &rest[..len.min(rest.len())];
        self.bytes_read += range.len();
        bytes.extend_from_slice(range);
        Ok(())
    }
}

fn compress(container: Container, buffer_size: usize, uncompressed: &[u8]) -> Vec<u8> {
    let (encoder, header) = match container {
        Container::Lzop => (Encoder::Lzo1x, Header::new(Encoder::Lzo1x, 0).to_bytes()),
        _ => (Encoder::Snappy, Vec::new()),
    };
    let writer = Writer::for_buffer(container, encoder, buffer_size).unwrap();
    let mut frames = vec![0; writer.max_frames_len(uncompressed.len())];
    let len = writer
        .write(uncompressed, Ending::Close, &mut frames)
        .unwrap();
    [&header, &frames[..len]].concat()
}

fn generate_random_bytes(len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    fastrand::Rng::with_seed(1).fill(&mut bytes);
    bytes
}

fn generate_text() -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(2);
    (0..300_000)
        .flat_map(|_| format!("request {}\n", random.u64(..)).into_bytes())
        .collect()
}

#[test]
fn search_finds_the_correct_block_within_two_mebibytes() {
    let mut random = fastrand::Rng::with_seed(3);
    for container in [Container::Lzop, Container::BlockStream] {
        let nested = compress(container, 2000, &generate_random_bytes(3 << 20));
        let small_numbers: Vec<u8> = (0..1 << 21)
            .flat_map(|_| random.u32(..5000).to_be_bytes())
            .collect();
        let files = [
            ("text", compress(container, 256 << 10, &generate_text())),
            ("small blocks", compress(container, 1000, &generate_text())),
            (
                "nested",
                compress(container, 256 << 10, &[&nested[..], b"more"].concat()),
            ),
            (
                "small numbers",
                compress(container, 256 << 10, &small_numbers),
            ),
            (
                "members",
                compress(container, 4096, &generate_random_bytes(10_000)).repeat(300),
            ),
        ];
        for (name, bytes) in files {
            let len = bytes.len() as u64;
            let offsets = (0..60)
                .map(|_| random.u64(..len))
                .chain([0, 1, len - 1, len, len + 1]);
            for offset in offsets {
                let expected = search::scan_from_start(
                    &mut BlockScanner::new(&mut CountingSource::new(&bytes)),
                    Cursor::start(container, Decoder::Snappy),
                    offset,
                );
                let mut file = CountingSource::new(&bytes);
                let actual = search::search_near_offset(
                    &mut BlockScanner::new(&mut file),
                    Cursor::start(container, Decoder::Snappy),
                    offset,
                );
                let case = format!("{container:?}, {name}, at {offset}");
                assert_eq!(
                    actual.unwrap(),
                    SearchResult::Found(expected.unwrap()),
                    "{case}"
                );
                assert!(file.bytes_read < 2 << 20, "{case}: {}", file.bytes_read);
            }
        }
    }
}

/// Every twelfth byte starts a false block, and each of their chains is long and finally invalid.
#[test]
fn search_stops_at_its_cost_limit_among_false_blocks() {
    let mut bytes = compress(Container::Lzop, 1000, b"a short first block");
    for _ in 0..10 {
        bytes.extend([0, 0, 0, 12, 0, 0, 0, 12, 1, 1, 1, 1].repeat(40_000));
        bytes.extend([0xff; 100]);
    }
    let mut file = CountingSource::new(&bytes);
    let result = search::search_near_offset(
        &mut BlockScanner::new(&mut file),
        Cursor::LZOP_START,
        3 << 20,
    );
    assert_eq!(result.unwrap(), SearchResult::NoSyncPoint);
    assert!(file.bytes_read < 2 << 20);
}

/// Asserts that the search agrees with a scan at offsets after `min_offset`, and returns the most
/// bytes that one search read.
fn measure_search(bytes: &[u8], start: Cursor, min_offset: u64) -> usize {
    let offsets = (min_offset..bytes.len() as u64).step_by(299_993);
    let byte_counts = offsets.map(|offset| {
        let (mut scanned, mut searched) = (CountingSource::new(bytes), CountingSource::new(bytes));
        let expected = search::scan_from_start(&mut BlockScanner::new(&mut scanned), start, offset);
        let actual =
            search::search_near_offset(&mut BlockScanner::new(&mut searched), start, offset);
        assert_eq!(
            actual.unwrap(),
            SearchResult::Found(expected.unwrap()),
            "{offset}"
        );
        searched.bytes_read
    });
    byte_counts.max().unwrap()
}

fn compress_member(checksum: Option<Checksum>, uncompressed: &[u8]) -> Vec<u8> {
    let header = Header::new(Encoder::Lzo1x, 0).with_checksum(checksum);
    let writer = Writer::for_buffer(Container::Lzop, Encoder::Lzo1x, 64 << 10).unwrap();
    let writer = writer.with_checksum(checksum);
    let mut frames = vec![0; writer.max_frames_len(uncompressed.len())];
    let len = writer
        .write(uncompressed, Ending::Close, &mut frames)
        .unwrap();
    [&header.to_bytes(), &frames[..len]].concat()
}

#[test]
fn search_finds_blocks_of_a_member_with_other_checksums() {
    let text = generate_text();
    for (first, second) in [
        (None, Checksum::Crc32),
        (Some(Checksum::Adler32), Checksum::Crc32),
        (Some(Checksum::Crc32), Checksum::Adler32),
    ] {
        let bytes = [
            compress_member(first, b"first"),
            compress_member(Some(second), &text),
        ]
        .concat();
        assert!(measure_search(&bytes, Cursor::LZOP_START, 0) < 2 << 20);
    }
}

#[test]
fn search_widens_for_blocks_that_are_longer_than_the_first() {
    let text = generate_text().repeat(2);
    for container in [Container::Lzop, Container::BlockStream] {
        let bytes = [
            compress(container, 1000, b"first"),
            compress(container, 1 << 20, &text),
        ]
        .concat();
        let start = Cursor::start(container, Decoder::Snappy);
        assert!(measure_search(&bytes, start, 2 << 20) < 4 << 20);
    }
}

#[test]
fn only_lzop_and_the_snappy_block_stream_are_splittable() {
    let detect_format = |bytes: &[u8]| {
        detect_splittable_format(&mut BlockScanner::new(&mut CountingSource::new(bytes))).unwrap()
    };
    let text = generate_text();
    for uncompressed in [&text[..1], &text[..100], &text[..1 << 20]] {
        for container in [Container::Lzop, Container::BlockStream] {
            let mut bytes = compress(container, 256 << 10, uncompressed);
            let expected = Cursor::start(container, Decoder::Snappy);
            assert_eq!(detect_format(&bytes), Some(expected));
            assert_eq!(detect_format(&bytes[..10]), None, "truncated {container:?}");
            bytes[if container == Container::Lzop { 20 } else { 8 }] ^= 0x7f;
            assert_eq!(detect_format(&bytes), None, "corrupt {container:?}");
        }
        for (container, encoder) in [
            (Container::BlockStream, Encoder::Lzo1x),
            (Container::FramedSnappy, Encoder::Snappy),
        ] {
            let writer = Writer::for_buffer(container, encoder, 64 << 10).unwrap();
            let mut frames = vec![0; writer.max_frames_len(uncompressed.len())];
            let len = writer
                .write(uncompressed, Ending::Close, &mut frames)
                .unwrap();
            assert_eq!(detect_format(&frames[..len]), None, "{container:?}");
        }
        assert_eq!(detect_format(uncompressed), None);
    }
    assert_eq!(detect_format(&[]), None);
    assert_eq!(detect_format(&[0; 1 << 16]), None);
}

fn build_index(bytes: &[u8]) -> Vec<u8> {
    let mut file = CountingSource::new(bytes);
    let (mut scanner, mut cursor) = (BlockScanner::new(&mut file), Cursor::LZOP_START);
    std::iter::from_fn(|| index::find_next_offset(&mut scanner, &mut cursor).unwrap())
        .flat_map(index::encode_entry)
        .collect()
}

fn with_index<T>(
    bytes: &[u8],
    entries: &[u8],
    callback: impl FnOnce(&mut Index, &mut BlockScanner) -> T,
) -> T {
    let mut source = CountingSource::new(entries);
    let mut index = Index::new(&mut source, entries.len() as u64).unwrap();
    callback(
        &mut index,
        &mut BlockScanner::new(&mut CountingSource::new(bytes)),
    )
}

#[test]
fn index_of_many_pages_agrees_with_a_scan() {
    let bytes = compress(Container::Lzop, 200, &generate_random_bytes(3 << 20));
    let entries = build_index(&bytes);
    assert!(entries.len() > 128 << 10);
    with_index(&bytes, &entries, |index, scanner| {
        assert_eq!(
            index.check(scanner, bytes.len() as u64).unwrap(),
            Coverage::WholeFile
        );
        let file_len = bytes.len() as u64;
        let mut offsets = [1, 1_000_000, 3_000_000, file_len];
        let expected = offsets.map(|offset| {
            let block = search::scan_from_start(scanner, Cursor::LZOP_START, offset).unwrap();
            block.map_or(offset, Cursor::offset)
        });
        assert_eq!(
            index
                .align_offsets(scanner, file_len, &mut offsets)
                .unwrap(),
            3
        );
        assert_eq!(offsets, expected);
        for offset in (1..bytes.len() as u64)
            .step_by(99_991)
            .chain([38, 39, bytes.len() as u64])
        {
            let expected = search::scan_from_start(scanner, Cursor::LZOP_START, offset).unwrap();
            assert_eq!(
                index.find_block_at_or_after(scanner, offset).unwrap(),
                expected,
                "{offset}"
            );
        }
    });
}

#[test]
fn rejects_index_entry_after_an_omitted_block() {
    let bytes = compress(Container::Lzop, 1000, &generate_random_bytes(5000));
    let mut entries = build_index(&bytes);
    let skipped: Vec<u8> = entries.drain(16..24).collect();
    let skipped = u64::from_be_bytes(skipped.try_into().unwrap());
    let result = with_index(&bytes, &entries, |index, scanner| {
        index.find_block_at_or_after(scanner, skipped)
    });
    assert!(
        matches!(result, Err(IndexError::Invalid(IndexErrorKind::Stale(_)))),
        "{result:?}"
    );
}
