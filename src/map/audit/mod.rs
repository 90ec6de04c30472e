//! Finds what is odd about a map's shape.
