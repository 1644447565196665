//! The containers around compressed blocks.
//!
//! Each container has a parser: a state machine that looks at buffered input and reports the next
//! [`Item`], or how many bytes it needs. A [`Cursor`] is a parser's state at an offset. The one
//! [`Reader`] decodes and verifies the blocks of any container, detects the container and salvages.
//! A [`Writer`] turns uncompressed bytes into frames. None of these does I/O; only [`scan`] reads,
//! through a [`scan::Source`] that the caller provides.
#![forbid(unsafe_code)]

mod big_endian;
mod block_header;
mod block_stream;
mod checksum;
mod container;
mod cursor;
mod detect;
mod error;
mod framed;
mod limits;
pub mod lzop;
mod parser;
mod raw;
mod reader;
mod salvage;
pub mod scan;
mod snappy_java;
mod writer;

pub use block_header::BlockHeader;
pub use checksum::Checksum;
pub use container::Container;
pub use cursor::Cursor;
pub use error::{FormatError, FormatErrorKind};
pub use limits::{DEFAULT_BLOCK_LEN, MAX_BLOCK_LEN};
pub use parser::Item;
pub use reader::{Progress, Reader};
pub use writer::{Ending, Writer};
