//! A solver's route as a cell of a table: its cost, its bound and the time that it took.

use std::fmt;
use std::process::Command;

use serde::Deserialize;

use super::timed;

#[derive(Deserialize)]
pub struct Answer {
    pub cost: u64,
    pub lower_bound: Option<u64>,
    #[serde(default)]
    pub seconds: f64,
}

impl Answer {
    /// Runs `amaze` on a quest that has a route.
    pub fn of(command: &mut Command) -> Self {
        let (output, seconds) = timed(command.args(["--format", "json"]));
        Self { seconds, ..serde_json::from_slice(&output).expect("a route is printed") }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cost, lower_bound, seconds } = self;
        match lower_bound {
            Some(bound) if bound == cost => write!(f, "**{cost}** in {seconds:.3} s"),
            Some(bound) => write!(f, "{cost} (bound {bound}) in {seconds:.1} s"),
            None => write!(f, "{cost} in {seconds:.2} s"),
        }
    }
}
