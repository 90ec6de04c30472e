//! The puzzle's JSON, with our optional additions, read as people really write it.

mod document;
mod field;
mod maze;
mod plain;
mod room;
mod syntax;
#[cfg(test)]
mod tests;
mod value;
mod write;

pub(crate) use maze::write_maze;
pub(super) use syntax::read;
pub(crate) use write::write;
