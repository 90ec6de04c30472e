//! The dungeon chase.
