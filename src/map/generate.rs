//! Generated mazes.
