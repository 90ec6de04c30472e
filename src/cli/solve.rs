//! Runs the chosen solver, with the clock, Ctrl-C and a progress line.

use std::io::{self, IsTerminal};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::failure::Failure;
use super::help::SOLVER;
use super::output::note;
use super::progress::{QUIET_TIME, progress_line};
use super::{signals, surprises};
use crate::formats::MapFile;
use crate::problem::{Problem, Route};
use crate::solve::{Progress, Solver, solve};
use crate::text::counted;

pub(super) const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

/// A time limit covers the whole process, reading the map included.
pub(super) static LAUNCH: LazyLock<Instant> = LazyLock::new(Instant::now);

#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args)]
pub(super) struct SolverArgs {
    /// Find the shortest route, instead of exploring
    ///
    /// It stops as soon as it has a proof, and says on standard error what it has proven.
    #[arg(long, help_heading = SOLVER)]
    pub(super) shortest: bool,

    /// Settle for the best route found by then, as Ctrl-C does [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, requires = "shortest")]
    #[arg(allow_negative_numbers = true, help_heading = SOLVER)]
    pub(super) time_limit: Option<Duration>,
}

pub(super) fn parse_seconds(text: &str) -> Result<Duration, String> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("give a number of seconds, such as 2 or 0.5".to_owned()),
    }
}

impl SolverArgs {
    pub(super) fn solve<'m>(&self, problem: &Problem<'m>) -> Result<Route<'m>, Failure> {
        if !self.shortest {
            return Ok(solve(problem, Solver::DepthFirst)?);
        }
        let limit = self.time_limit.unwrap_or(DEFAULT_TIME_LIMIT);
        // The rest is for walking the route out and printing it.
        let limit = limit - limit / 32;
        let progress_line = LazyLock::new(|| progress_line("{msg}"));
        signals::on_ctrl_c(interrupt);
        let should_stop = |progress| {
            let elapsed = LAUNCH.elapsed();
            if elapsed > QUIET_TIME && !progress_line.is_hidden() {
                show(&progress_line, progress, elapsed);
            }
            elapsed >= limit || IS_INTERRUPTED.load(Ordering::Relaxed)
        };
        let route = solve(problem, Solver::Shortest(&should_stop));
        if let Some(line) = LazyLock::get(&progress_line) {
            line.finish_and_clear();
        }
        // From here on there is no search to cut short, so Ctrl-C ends the process.
        IS_INTERRUPTED.store(true, Ordering::Relaxed);
        Ok(route?)
    }
}

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// The first Ctrl-C ends the search, and a second the process.
fn interrupt() {
    if IS_INTERRUPTED.swap(true, Ordering::Relaxed) {
        signals::exit(signals::KILLED_BY_CTRL_C);
    }
}

fn show(line: &ProgressBar, progress: Progress, elapsed: Duration) {
    let seconds = elapsed.as_secs_f64();
    let message = match progress.cost {
        None => format!("{seconds:.1} s, measuring distances"),
        Some(cost) => {
            let bound = progress.lower_bound;
            format!("{seconds:.1} s, best {cost}, none under {bound}; Ctrl-C takes the best")
        }
    };
    if line.message() != message {
        line.set_message(message);
    }
}

/// Says on standard error what is odd about the route, what it leaves out, and how good it is.
pub(super) fn report(file: &MapFile, problem: &Problem<'_>, route: &Route<'_>) {
    surprises::all(file, problem, route).for_each(note);
    if !route.skipped().is_empty() {
        let names = route.skipped().iter().map(|&target| problem.mention(target));
        let names: Vec<String> = names.collect();
        let count = counted(names.len(), "thing");
        note(format_args!("left out {count}: {}", names.join(", ")));
    }
    let length = match route.cost() == route.moves() as u64 {
        true => counted(route.moves(), "move"),
        false => format!("{}, cost {}", counted(route.moves(), "move"), route.cost()),
    };
    let scope = if route.skipped().is_empty() { "" } else { " for what it does" };
    match route.lower_bound() {
        Some(_) if route.is_optimal() => note(format_args!("{length}, proven shortest{scope}")),
        Some(0) => note(format_args!("{length}; stopped before any bound was found")),
        Some(bound) => {
            let excess = percent_over(route.cost(), bound);
            note(format_args!("{length}, at most {excess}% longer than the shortest{scope}"));
        }
        None if io::stderr().is_terminal() && io::stdout().is_terminal() && route.moves() > 1 => {
            note(format_args!("{length}, depth first; --shortest finds the shortest route"));
        }
        None => {}
    }
}

/// How far `cost` is above a positive `bound`, rounded up so that "at most" stays true.
fn percent_over(cost: u64, bound: u64) -> String {
    let tenths = (u128::from(cost - bound) * 1000).div_ceil(bound.into());
    format!("{}.{}", tenths / 10, tenths % 10)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_is_never_rounded_down() {
        assert_eq!(percent_over(100_001, 100_000), "0.1");
        assert_eq!(percent_over(1012, 1000), "1.2");
    }
}
