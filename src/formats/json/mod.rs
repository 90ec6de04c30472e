//! The puzzle's JSON, with our optional additions, read as people really write it.

mod document;
mod field;
mod maze;
mod room;
mod stream;
mod syntax;
#[cfg(test)]
mod tests;
mod value;
mod write;

pub(crate) use maze::write_maze;
pub(super) use syntax::{read, recognises};
pub(crate) use write::write;
