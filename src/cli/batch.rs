//! `amaze batch`.

use super::failure::{Failure, Outcome};

#[derive(Debug, clap::Args)]
#[command(hide = true)]
pub(super) struct Args {}

pub(super) fn run(_: &Args) -> Outcome {
    Err(Failure::bad_input("`batch` is not built yet"))
}
