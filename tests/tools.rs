//! `amaze generate`, `check`, `verify` and `batch`, as a user runs them.

mod common;

use common::check_cases;

#[test]
fn generate_cases() {
    check_cases("generate");
}
