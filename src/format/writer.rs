//! Turns uncompressed bytes into frames, in any container.

use super::checksum::Checksum;
use super::container::{Container, FRAMED_SNAPPY_MAGIC};
use super::cursor::Cursor;
use super::error::FormatErrorKind;
use super::limits::{DEFAULT_BLOCK_LEN, MAX_BLOCK_LEN};
use super::lzop::block::MAX_WRITTEN_HEADER_LEN;
use super::lzop::{self, Layout};
use super::parser::Item;
use super::{block_stream, framed, raw, snappy_java};
use crate::block::{BlockError, Encoder};

/// Divides uncompressed bytes into blocks and frames them. It keeps no state between calls, so
/// threads can share the work. A file also needs an [`lzop::Header`] or [`Self::header`] in front.
#[derive(Clone, Copy, Debug)]
pub struct Writer {
    container: Container,
    encoder: Encoder,
    block_len: usize,
    layout: Layout,
}

/// What follows the bytes of one call of [`Writer::write`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// More bytes.
    More,
    /// Perhaps nothing, perhaps more: Hadoop's `finish()`. An lzop member cannot have its end
    /// marker yet, so its last byte gets a block of its own, which tells it from a truncated file.
    Pause,
    /// Nothing.
    Close,
    /// Nothing, and nothing came before either.
    CloseEmpty,
}

impl Writer {
    /// A writer with the container's default block length. `encoder` must be of the container's
    /// algorithm. [`Container::Raw`] and [`Container::PythonLzo`] hold only one block.
    pub fn new(container: Container, encoder: Encoder) -> Self {
        let block_len = match container {
            Container::Lzop | Container::BlockStream => DEFAULT_BLOCK_LEN,
            Container::FramedSnappy => framed::MAX_CHUNK_LEN,
            Container::SnappyJava => snappy_java::WRITTEN_BLOCK_LEN,
            Container::Raw | Container::PythonLzo => MAX_BLOCK_LEN,
        };
        Self {
            container,
            encoder,
            block_len,
            layout: Layout::from_checksum(Some(Checksum::Crc32)),
        }
    }

    /// A writer of lzop blocks as long as `lzop`'s own.
    pub fn lzop(encoder: Encoder) -> Self {
        Self::new(Container::Lzop, encoder)
    }

    /// A writer whose every block fits, uncompressed or compressed, the buffers of a Hadoop reader
    /// that is configured with `buffer_size`.
    #[inline]
    pub fn for_buffer(
        container: Container,
        encoder: Encoder,
        buffer_size: usize,
    ) -> Result<Self, FormatErrorKind> {
        let writer = Self::new(container, encoder);
        let buffer_len = buffer_size.min(MAX_BLOCK_LEN);
        let overhead = encoder.max_packed_len(buffer_len) - buffer_len;
        let block_len = match (container, buffer_len.saturating_sub(overhead)) {
            (_, 0) => return Err(FormatErrorKind::BufferTooSmall(buffer_size)),
            (Container::BlockStream, capacity) => capacity,
            (_, capacity) => capacity.min(writer.block_len),
        };
        Ok(Self {
            block_len,
            ..writer
        })
    }

    /// Replaces CRC-32 as the checksum of lzop blocks. The header must declare the same
    /// `checksum`: see [`lzop::Header::with_checksum`]. Other containers have no choice.
    #[must_use]
    pub fn with_checksum(self, checksum: Option<Checksum>) -> Self {
        let layout = Layout::from_checksum(checksum);
        Self { layout, ..self }
    }

    /// What compresses the blocks.
    pub fn encoder(&self) -> Encoder {
        self.encoder
    }

    /// The maximum uncompressed length of a block.
    pub fn block_len(&self) -> usize {
        self.block_len
    }

    /// The bytes that precede the first block, in a container whose header never varies.
    pub fn header(&self) -> &'static [u8] {
        match self.container {
            Container::FramedSnappy => &FRAMED_SNAPPY_MAGIC,
            Container::SnappyJava => &snappy_java::HEADER,
            _ => &[],
        }
    }

    /// The capacity that [`Self::write`] needs for `uncompressed_len` bytes with any ending.
    #[inline]
    pub fn max_frames_len(&self, uncompressed_len: usize) -> usize {
        let max_frame_len = |len| MAX_WRITTEN_HEADER_LEN + self.encoder.max_packed_len(len);
        uncompressed_len / self.block_len * max_frame_len(self.block_len)
            + max_frame_len(uncompressed_len % self.block_len)
            + max_frame_len(1)
    }

    /// Writes the frames for `input` and its ending, and returns their length.
    pub fn write(
        &self,
        input: &[u8],
        ending: Ending,
        frames: &mut [u8],
    ) -> Result<usize, BlockError> {
        if frames.len() < self.max_frames_len(input.len()) {
            let capacity = frames.len();
            return Err(BlockError::OutputTooSmall { capacity });
        }
        let marks_finish = self.container == Container::Lzop && ending == Ending::Pause;
        let (body, last_byte) = input.split_at(input.len().saturating_sub(marks_finish.into()));
        let mut len = 0;
        for block in body.chunks(self.block_len).chain(last_byte.chunks(1)) {
            len += self.write_block(block, &mut frames[len..])?;
        }
        let is_empty_stream = ending == Ending::CloseEmpty && input.is_empty();
        let trailer: &[u8] = match (self.container, ending) {
            (Container::Lzop, Ending::Close | Ending::CloseEmpty) => &lzop::END_MARKER,
            // Old readers stop at an empty group, so only a stream without data gets one.
            (Container::BlockStream, _) if is_empty_stream => &block_stream::EMPTY_GROUP,
            (Container::Raw | Container::PythonLzo, _) if is_empty_stream => {
                return self.write_block(input, frames);
            }
            _ => &[],
        };
        frames[len..][..trailer.len()].copy_from_slice(trailer);
        Ok(len + trailer.len())
    }

    /// The offsets of the lzop blocks in `frames` from [`Self::write`], which start at `offset`.
    pub fn list_block_offsets(&self, mut frames: &[u8], offset: u64) -> impl Iterator<Item = u64> {
        let mut cursor = Cursor::inside_member(self.layout, offset);
        std::iter::from_fn(move || {
            let Ok(Item::Block(block)) = cursor.peek_item(frames, false) else {
                return None;
            };
            let offset = cursor.offset();
            frames = frames.get(block.frame_len()..)?;
            cursor = cursor.skip(block.frame_len());
            Some(offset)
        })
    }

    fn write_block(&self, input: &[u8], frame: &mut [u8]) -> Result<usize, BlockError> {
        match self.container {
            Container::Lzop => lzop::block::write_block(self.encoder, self.layout, input, frame),
            Container::BlockStream => block_stream::write_block(self.encoder, input, frame),
            Container::FramedSnappy => framed::write_block(self.encoder, input, frame),
            Container::SnappyJava => snappy_java::write_block(self.encoder, input, frame),
            Container::Raw => self.encoder.compress(input, frame),
            Container::PythonLzo => raw::write_python_block(self.encoder, input, frame),
        }
    }
}
