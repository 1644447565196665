//! Encodes or decodes one stream, on several threads.

pub mod decode;
pub mod encode;
pub mod format;
pub mod input_buffer;
mod pipeline;
