//! The parser of every container, with its input divided at any positions.
#![no_main]

use hadoop_lzo::format::{Ending, Reader};
use hadoop_lzo_fuzz::streams::{FORMATS, read_file, write_file};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&read_ahead_len, file)) = input.split_last() else {
        return;
    };
    for (container, encoder, decoder) in FORMATS {
        let start = Reader::new(container, decoder);
        let mut reader = start;
        let (decoded, mut result) = read_file(&mut reader, file, read_ahead_len.into());
        let (decoded_at_once, result_at_once) = read_file(start, file, file.len() + 1);
        assert!(decoded_at_once == decoded);
        assert_eq!(
            result_at_once.map_err(|error| error.offset),
            result.clone().map_err(|error| error.offset)
        );

        // Salvage must get through any file, with no more errors than twice its length.
        for _ in 0..=2 * file.len() {
            if result.is_ok() {
                break;
            }
            reader.skip_corrupt_range();
            result = read_file(&mut reader, file, read_ahead_len.into()).1;
        }
        assert_eq!(result, Ok(()));

        let ending = [Ending::Pause, Ending::Close][usize::from(read_ahead_len % 2)];
        let written = write_file(container, encoder, file, ending);
        assert!(read_file(start, &written, 0) == (file.to_vec(), Ok(())));
    }
});
