//! `amaze city`.

use std::path::PathBuf;

use super::failure::Outcome;
use super::prompt;
use crate::games::city::{Rubyville, Size};

const EXAMPLES: &str = "\
Examples:
  amaze city                              play; type `start`, and `help` for the commands
  amaze city --size 24x16 --seed 7        a larger town, on the same land every time
  amaze city --restore city-save.json     go on from a save";

/// Play Rubyville, a city builder
#[derive(Debug, clap::Args)]
#[command(visible_alias = "rubyville", after_help = EXAMPLES)]
pub(super) struct Args {
    /// Columns and rows, each up to 99
    #[arg(long, value_name = "WxH", default_value = "10x10")]
    size: Size,
    /// Decides the landscape and each year's trade [default: a new one]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Go on from a saved game
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "seed"])]
    restore: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> Outcome {
    if let Some(path) = &args.restore {
        return prompt::resume::<Rubyville>(path);
    }
    let seed = args.seed.unwrap_or_else(prompt::fresh_seed);
    prompt::play(Rubyville::new(args.size, seed), &Rubyville::title())
}
