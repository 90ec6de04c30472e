//! The shortest benchmark.

fn main() {}
