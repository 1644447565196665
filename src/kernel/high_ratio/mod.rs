//! Near-optimal encoding, for the levels that trade speed for size.
//!
//! Tokens cost whole bytes, and a suffix of a match is a match. So the parse iterates over output
//! sizes, called **steps**, and searches only at a step's **reach**: the greatest input position
//! that so many bytes can encode. Each chunk of the input goes through four passes:
//!
//! 1. [`chain`] links every position into the hash chains that the [`level`] lists. Chunks of low
//!    [`entropy`] get further chains, with longer hashes.
//! 2. [`parse`] advances through one segment of the chunk in each vector lane, with the candidates
//!    that [`search`] finds.
//! 3. [`trace`] follows the cheapest path backward, from lane to lane.
//! 4. [`writer`] writes the matches of that path, adds [`pairs`], and proves the output bounds.
//!
//! The output depends on the level and the input alone: not on the tier or on earlier calls.

mod arena;
mod chain;
mod costs;
mod encoder;
mod entropy;
mod level;
mod pairs;
mod parameters;
mod parse;
mod pending;
mod search;
mod trace;
mod window;
mod writer;

pub(crate) use encoder::encode;
pub(crate) use level::Level;
