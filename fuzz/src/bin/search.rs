//! A job over any splits of a file that contains arbitrary bytes reads the correct blocks, or fails.
#![no_main]

use std::io::Cursor as MemoryFile;
use std::sync::LazyLock;

use hadoop_lzo::block::{Decoder, Encoder};
use hadoop_lzo::format::lzop::Header;
use hadoop_lzo::format::scan::BlockScanner;
use hadoop_lzo::format::scan::search::{self, SearchResult};
use hadoop_lzo::format::{Container, Cursor, DEFAULT_BLOCK_LEN, Ending, Writer};

const FORMATS: [(Container, Encoder); 2] = [
    (Container::Lzop, Encoder::Lzo1x),
    (Container::BlockStream, Encoder::Snappy),
];
/// The initial radius of a search.
const SEARCH_RADIUS: usize = 2 * DEFAULT_BLOCK_LEN;

/// Valid blocks, longer than that in all, for both sides of the fuzzed bytes.
static VALID_BLOCKS: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    FORMATS.map(|(container, encoder)| {
        let mut random_bytes = vec![0; SEARCH_RADIUS + 20_000];
        fastrand::Rng::with_seed(1).fill(&mut random_bytes);
        let writer = Writer::for_buffer(container, encoder, 16 << 10).unwrap();
        let mut frames = vec![0; writer.max_frames_len(random_bytes.len())];
        let len = writer
            .write(&random_bytes, Ending::More, &mut frames)
            .unwrap();
        frames[..len].to_vec()
    })
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((fuzzed, &[options, first_shift, second_shift])) = input.split_last_chunk() else {
        return;
    };
    let format = usize::from(options & 1);
    let (container, encoder) = FORMATS[format];
    let is_lzop = container == Container::Lzop;
    let mut file = if is_lzop {
        Header::new(encoder, 0).to_bytes()
    } else {
        Vec::new()
    };
    file.extend(&VALID_BLOCKS[format]);
    let fuzzed_start = file.len() as u64;
    if options & 2 != 0 && !fuzzed.is_empty() {
        file.extend(build_stored_block_header(is_lzop, fuzzed.len() as u32));
    }
    file.extend(fuzzed);
    file.extend(&VALID_BLOCKS[format]);
    file.extend([0; 4]);

    // One boundary is inside the fuzzed bytes, and the search for the other starts there.
    let boundaries = [
        fuzzed_start + 16 * u64::from(first_shift),
        fuzzed_start + SEARCH_RADIUS as u64 + u64::from(second_shift),
    ];
    let mut source = MemoryFile::new(file);
    let scanner = &mut BlockScanner::new(&mut source);
    if let Some(blocks) = read_splits(scanner, container, &boundaries) {
        assert_eq!(Some(blocks), read_splits(scanner, container, &[]));
    }
});

/// The header that makes the next `len` bytes a stored block, or one long Snappy literal.
fn build_stored_block_header(is_lzop: bool, len: u32) -> Vec<u8> {
    if is_lzop {
        return [len, len, 0].map(u32::to_be_bytes).concat();
    }
    let prefix = [len | 0x80, len >> 7 | 0x80, len >> 14, 63 << 2].map(|bits| bits as u8);
    [
        len.to_be_bytes(),
        (len + 8).to_be_bytes(),
        prefix,
        (len - 1).to_le_bytes(),
    ]
    .concat()
}

/// The offsets of the blocks that the splits read, unless one of them fails.
fn read_splits(
    scanner: &mut BlockScanner,
    container: Container,
    boundaries: &[u64],
) -> Option<Vec<u64>> {
    let mut blocks = Vec::new();
    let mut position = find_block(scanner, container, 0)?;
    for &end in boundaries.iter().chain(&[u64::MAX]) {
        while let Some(block) = position.filter(|block| block.offset() < end) {
            blocks.push(block.offset());
            position = scanner.scan_to_offset(block, block.offset() + 1).ok()?;
        }
        if end != u64::MAX {
            let found = find_block(scanner, container, end)?;
            search::verify_split_boundary(scanner, position, found)
                .ok()?
                .then_some(())?;
            position = found;
        }
    }
    Some(blocks)
}

fn find_block(
    scanner: &mut BlockScanner,
    container: Container,
    offset: u64,
) -> Option<Option<Cursor>> {
    match search::search_near_offset(scanner, Cursor::start(container, Decoder::Snappy), offset)
        .ok()?
    {
        SearchResult::Found(position) => Some(position),
        SearchResult::NoSyncPoint => {
            search::scan_from_start(scanner, Cursor::start(container, Decoder::Snappy), offset).ok()
        }
    }
}
