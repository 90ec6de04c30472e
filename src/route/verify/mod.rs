//! Judges a route from any program.
