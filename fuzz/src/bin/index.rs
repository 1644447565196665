//! Builds the index of any file, and checks any index against the file.
#![no_main]

use std::io::Cursor as MemoryFile;
use std::iter;

use hadoop_lzo::format::Cursor;
use hadoop_lzo::format::scan::index::{self, ENTRY_LEN, Index};
use hadoop_lzo::format::scan::{BlockScanner, search};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((file, &[position, low, high, removed_len])) = input.split_last_chunk() else {
        return;
    };
    let (mut source, file_len) = (MemoryFile::new(file), file.len() as u64);
    let scanner = &mut BlockScanner::new(&mut source);
    let (mut cursor, mut offsets) = (Cursor::LZOP_START, Vec::new());
    let is_valid_file = iter::from_fn(|| index::find_next_offset(scanner, &mut cursor).transpose())
        .try_for_each(|offset| offset.map(|offset| offsets.push(offset)))
        .is_ok();
    let correct_index: Vec<_> = offsets.into_iter().flat_map(index::encode_entry).collect();

    let mut modified_index = correct_index.clone();
    if let Some(bytes) = modified_index
        .get_mut(usize::from(position)..)
        .and_then(<[u8]>::first_chunk_mut)
    {
        *bytes = [high, low];
    }
    modified_index.truncate(modified_index.len().saturating_sub(removed_len.into()));
    let unrelated = &file[file.len() % ENTRY_LEN..];

    for bytes in [&correct_index, &modified_index, unrelated] {
        let mut source = MemoryFile::new(bytes);
        let Ok(mut index) = Index::new(&mut source, bytes.len() as u64) else {
            continue;
        };
        let offset = u64::from(u16::from_le_bytes([low, high])).max(1);
        let listed = index.find_block_at_or_after(scanner, offset);
        let is_accepted = index.check_every_entry(scanner, file_len).is_ok();
        assert!(
            !is_accepted || correct_index.starts_with(bytes),
            "an incorrect index was accepted"
        );
        assert!(
            is_accepted || !is_valid_file || bytes != correct_index,
            "the correct index was rejected"
        );
        if let (true, Ok(Some(listed))) = (is_accepted, listed) {
            assert_eq!(
                search::scan_from_start(scanner, Cursor::LZOP_START, offset).unwrap(),
                Some(listed)
            );
        }
    }
});
