//! The city benchmark.

fn main() {}
