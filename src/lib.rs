//! Fast, bounds-checked LZO and Snappy in the formats that Hadoop and lzop use.
//!
//! [`block`] turns one slice into one bitstream and back. [`format`](mod@format) has the containers
//! that Hadoop and lzop put around such blocks. Neither does any I/O, and no input makes them panic.
//!
//! # One block
//!
//! ```
//! use hadoop_lzo::block::{BlockError, lzo1x};
//!
//! let plain = b"to be or not to be, ".repeat(100);
//! let mut packed = vec![0; lzo1x::max_packed_len(plain.len())];
//! let packed_len = lzo1x::compress(&plain, &mut packed)?;
//! packed.truncate(packed_len);
//!
//! // LZO1X does not record its plain length, so the caller supplies enough room.
//! let mut room = [0; 4096];
//! let plain_len = lzo1x::decompress(&packed, &mut room)?;
//! assert_eq!(room[..plain_len], plain);
//!
//! let too_small = lzo1x::decompress(&packed, &mut room[..100]);
//! assert_eq!(too_small, Err(BlockError::OutputTooSmall { capacity: 100 }));
//! # Ok::<(), BlockError>(())
//! ```
//!
//! Raw Snappy declares its plain length. Damaged data can declare up to 4 GiB, so check it before
//! allocating:
//!
//! ```
//! use hadoop_lzo::block::snappy;
//!
//! let packed = b"\x05\x10hello";
//! snappy::validate(packed)?;
//! let mut plain = vec![0; snappy::plain_len(packed)?];
//! snappy::decompress(packed, &mut plain)?;
//! assert_eq!(plain, b"hello");
//! # Ok::<(), hadoop_lzo::block::BlockError>(())
//! ```
//!
//! # An lzop file
//!
//! ```
//! use hadoop_lzo::block::{Decoder, Encoder};
//! use hadoop_lzo::format::{Container, Ending, Progress, Reader, Writer, lzop::Header};
//!
//! let text = b"one line of many\n".repeat(100_000);
//! let writer = Writer::lzop(Encoder::Lzo1x);
//! let mut frames = vec![0; writer.max_frames_len(text.len())];
//! let frames_len = writer.write(&text, Ending::Close, &mut frames)?;
//! let mut file = Header::new(Encoder::Lzo1x, 0).to_bytes();
//! file.extend(&frames[..frames_len]);
//!
//! let mut reader = Reader::new(Container::Lzop, Decoder::Lzo1x);
//! let (mut block, mut plain) = (Vec::new(), Vec::<u8>::new());
//! loop {
//!     let rest = &file[reader.cursor().offset() as usize..];
//!     match reader.read(rest, true, &mut block)? {
//!         Progress::Need { room, .. } => block.resize(room, 0),
//!         Progress::Decoded { plain_len, .. } => plain.extend(&block[..plain_len]),
//!         Progress::Member => {}
//!         Progress::End => break,
//!     }
//! }
//! assert_eq!(plain, text);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! | Feature, on by default | Adds |
//! |---|---|
//! | `lzo1x-999` | The LZO1X-999 encoder. |
//! | `cli` | The `hlzo` command and its dependencies. |

pub mod block;
#[cfg(feature = "ffi")]
#[doc(hidden)]
pub mod ffi;
pub mod format;
#[cfg(feature = "jvm")]
#[doc(hidden)]
pub mod jvm;
mod kernel;
mod pool;
mod simd;
