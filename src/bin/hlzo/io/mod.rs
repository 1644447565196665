//! Files, standard streams, messages and signals.

pub mod attributes;
pub mod console;
mod directory;
pub mod file_name;
pub mod input;
pub mod local_time;
pub mod output;
pub mod signals;
pub mod stdio;
pub mod stored_name;
mod temporary_file;
