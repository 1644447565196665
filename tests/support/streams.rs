//! Drives the reader and the writer over files in memory.

use std::borrow::BorrowMut;

use hadoop_lzo::block::{Decoder, Encoder};
use hadoop_lzo::format::lzop::Header;
use hadoop_lzo::format::{Container, Ending, FormatError, Progress, Reader, Writer};

/// Small, so that a short sample has several blocks.
pub const BUFFER_SIZE: usize = 400;

/// The first three are the formats of Hadoop's codecs, and the last three hold one block.
pub const FORMATS: [(Container, Encoder, Decoder); 8] = [
    (Container::Lzop, Encoder::Lzo1x, Decoder::Lzo1x),
    (Container::BlockStream, Encoder::Lzo1x, Decoder::Lzo1x),
    (Container::BlockStream, Encoder::Snappy, Decoder::Snappy),
    (Container::FramedSnappy, Encoder::Snappy, Decoder::Snappy),
    (Container::SnappyJava, Encoder::Snappy, Decoder::Snappy),
    (Container::Raw, Encoder::Lzo1x, Decoder::Lzo1x),
    (Container::Raw, Encoder::Snappy, Decoder::Snappy),
    (Container::PythonLzo, Encoder::Lzo1x, Decoder::Lzo1x),
];

/// Gives the reader the input that it asks for and `read_ahead_len` bytes more. Returns all that
/// it decoded, and how it ended.
pub fn read_file(
    mut reader: impl BorrowMut<Reader>,
    file: &[u8],
    read_ahead_len: usize,
) -> (Vec<u8>, Result<(), FormatError>) {
    let reader = reader.borrow_mut();
    let (mut decoded, mut output, mut requested_end) = (Vec::new(), Vec::new(), 0);
    loop {
        let offset = reader.cursor().offset() as usize;
        let end = requested_end.max(offset) + read_ahead_len;
        match reader.read(
            &file[offset..end.min(file.len())],
            end > file.len(),
            &mut output,
        ) {
            Ok(Progress::Need { input, room }) => {
                requested_end = requested_end.max(reader.cursor().offset() as usize + input);
                output.resize(room.max(output.len()), 0);
            }
            Ok(Progress::Decoded { plain_len, .. }) => decoded.extend(&output[..plain_len]),
            Ok(Progress::Member) => {}
            Ok(Progress::End) => return (decoded, Ok(())),
            Err(error) => return (decoded, Err(error)),
        }
    }
}

pub fn create_writer(container: Container, encoder: Encoder) -> Writer {
    match container {
        Container::Raw | Container::PythonLzo => Writer::new(container, encoder),
        _ => Writer::for_buffer(container, encoder, BUFFER_SIZE).unwrap(),
    }
}

pub fn write_file(container: Container, encoder: Encoder, data: &[u8], ending: Ending) -> Vec<u8> {
    let writer = create_writer(container, encoder);
    let mut frames = vec![0; writer.max_frames_len(data.len())];
    let len = writer.write(data, ending, &mut frames).unwrap();
    match container {
        Container::Lzop => [&Header::new(encoder, 0).to_bytes(), &frames[..len]].concat(),
        _ => [writer.header(), &frames[..len]].concat(),
    }
}
