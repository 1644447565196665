//! The lzop file: members made of a header, blocks and an end marker.

pub(super) mod block;
pub(super) mod header;
mod header_parser;
mod layout;
pub(super) mod parser;

pub use block::END_MARKER;
pub use header::{Header, LIBRARY_VERSION};
pub use layout::Layout;
