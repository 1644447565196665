//! Everything that seeks: the header scan, the index, and the search for a split's first block.

pub mod index;
mod scanner;
pub mod search;
mod source;
mod splittable;

pub use scanner::BlockScanner;
pub use source::{ScanError, Source};
pub use splittable::detect_splittable_format;
