//! The grue benchmark.

fn main() {}
