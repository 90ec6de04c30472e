//! Pictures of a map, for the terminal and as SVG.
//!
//! ```text
//! select ─▶ scene ─▶ layout ─▶ wiring ─▶ page ─┬─▶ terminal
//! rooms     links    cells     lines     sizes └─▶ svg
//! ```
//!
//! No two rooms share a cell, and a door that gets no line is named in words.

mod caption;
mod drawing;
mod layout;
mod legend;
mod marks;
mod page;
mod point;
mod scene;
mod select;
mod subject;
mod svg;
mod terminal;
#[cfg(test)]
mod tests;
mod wiring;

pub(crate) use drawing::{Drawing, LEAST_WIDTH, sketch};
pub(crate) use select::MOST_ROOMS;
pub(crate) use subject::{Labels, Subject};
