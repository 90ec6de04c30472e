//! Random mazes on a grid, in which every room can be reached from every other, given the keys.

mod maze;
mod recipe;
#[cfg(test)]
mod tests;
mod zones;

pub(crate) use maze::Maze;
pub(crate) use recipe::Recipe;
