//! The batch benchmark.

fn main() {}
