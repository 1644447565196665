//! The `hlzo` command, run from a shell as its users run it.

mod end_marker;
mod formats;
mod indexing;
mod limits;
mod lzop;
mod lzop_options;
mod released;
mod safety;
mod salvage;
mod shell;
mod stdio;
mod stored_names;
#[path = "../support/tools.rs"]
mod tools;
mod usage;
