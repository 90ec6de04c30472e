//! Trizbort's maps, which are drawings: boxes, and lines between their edges.
//!
//! The desktop program and Trizbort.io each save one in a format of their own. Both are read
//! into a `Drawing`, which alone knows what rooms and doors a drawing means.

pub(super) mod desktop;
mod drawing;
mod label;
mod line;
mod objects;
pub(super) mod web;
