//! That each scenario can be won by reading the game, and not by typing blind.
//!
//! `cargo test --release --lib challenge -- --ignored --nocapture` prints the manual's figures.

use rayon::prelude::*;

use super::mayor::Mayor;
use super::obey;
use crate::games::city::model::Town;
use crate::games::city::{Rubyville, Scenario};

/// A sound town, if nothing is in its way: homes round civic buildings, then shops, then smoke.
const STREET_PLAN: &str = "
    RRGRR|RRGRR|CCII
    ||||||||||||||||
    RRRRC|RRRRR|CCII
    RRGRR|RRGRR|CCII
    ||||||||||||||||
    RCRRR|RRRRR|CCII
    RRGRR|RRGRR|CCII
    ||||||||||||||||
    RRRRC|RRRRR|CCII
    RRGRR|RRGRR|CCII
    ||||||||||||||||
    RRRRR|RRRRR|CCII";

/// Builds out that plan from a crossroads, by `pace` more lots a month. It orders each lot singly
/// and again every month, so it passes over what is in the way and builds again what is lost.
fn street_script(months: u32, pace: usize, answer: &str) -> Vec<String> {
    const FIRST_LOTS: usize = 30;
    let rows = (1..).zip(STREET_PLAN.split_whitespace());
    let lots = rows.flat_map(|(y, row)| (1..).zip(row.chars()).map(move |(x, it)| (x, y, it)));
    let mut lots: Vec<(i32, i32, char)> = lots.collect();
    lots.sort_by_key(|&(x, y, it)| (x - 12).abs() + 2 * (y - 5).abs() - 2 * i32::from(it == '|'));
    let mut script = vec!["start".to_owned(), "tax 8".to_owned()];
    for month in 0..months as usize {
        let due = lots.iter().take(FIRST_LOTS + pace * month);
        script.push(answer.to_owned());
        script.extend(due.map(|(x, y, symbol)| format!("build {symbol} {x} {y}")));
        script.push("wait".to_owned());
    }
    script
}

fn idle_script(months: u32, tax: u32) -> Vec<String> {
    let waits = (0..months).map(|_| "wait".to_owned());
    ["start".to_owned(), format!("tax {tax}")].into_iter().chain(waits).collect()
}

fn month_won(town: &Town) -> Option<u32> {
    town.term.unwrap().won_in
}

fn script_wins(scenario: &'static Scenario, seed: u64, script: &[String]) -> bool {
    let mut game = Rubyville::of_scenario(scenario, seed);
    script.iter().for_each(|order| drop(obey(&mut game, order)));
    month_won(&game.town).is_some()
}

/// How a scenario went, on the seeds from 0.
#[derive(Debug)]
struct Trial {
    won: usize,
    median_months: u32,
    won_heedless: usize,
    won_by_best_script: usize,
}

/// The scripts tried are the bot's own on some seeds, the street plan's, and those that do nothing.
fn trial(scenario: &'static Scenario, seeds: u64, scripts_borrowed: usize) -> Trial {
    let wins = |heeds_warnings| -> Vec<(u64, u32, Vec<String>)> {
        let play = |seed| {
            let mayor = Mayor::play(Rubyville::of_scenario(scenario, seed), heeds_warnings);
            Some((seed, month_won(&mayor.session.game().town)?, mayor.script))
        };
        (0..seeds).into_par_iter().filter_map(play).collect()
    };
    let (heedful, heedless) = (wins(true), wins(false));
    let mut scripts = Vec::new();
    for (seed, _, script) in heedful.iter().take(scripts_borrowed) {
        assert!(script_wins(scenario, *seed, script), "a script wins the seed that it was made on");
        scripts.push([script.clone(), vec!["wait".to_owned(); scenario.months as usize]].concat());
    }
    let streets = [(1, "accept"), (2, "accept"), (2, "decline")];
    scripts.extend(streets.map(|(pace, answer)| street_script(scenario.months, pace, answer)));
    scripts.extend([4, 10].map(|tax| idle_script(scenario.months, tax)));
    let seeds_won = |script: &Vec<String>| {
        (0..seeds).into_par_iter().filter(|&seed| script_wins(scenario, seed, script)).count()
    };
    let mut months = Vec::from_iter(heedful.iter().map(|win| win.1));
    months.sort_unstable();
    Trial {
        won: months.len(),
        median_months: months[months.len() / 2],
        won_heedless: heedless.len(),
        won_by_best_script: scripts.iter().map(seeds_won).max().unwrap(),
    }
}

fn check_all(seeds: u64, scripts_borrowed: usize) {
    let trials = Scenario::all().iter().map(|scenario| {
        let trial = trial(scenario, seeds, scripts_borrowed);
        println!("{}, of {seeds} seeds: {trial:?}", scenario.name);
        (scenario, trial)
    });
    let (mut won, mut won_heedless) = (0, 0);
    for (scenario, trial) in Vec::from_iter(trials) {
        assert!(6 * trial.won >= 5 * seeds as usize, "{}", scenario.name);
        assert!(2 * trial.median_months > scenario.months, "{} is too short", scenario.name);
        assert!(4 * trial.won_by_best_script <= seeds as usize, "{}", scenario.name);
        (won, won_heedless) = (won + trial.won, won_heedless + trial.won_heedless);
    }
    assert!(4 * won_heedless < 3 * won, "warnings hardly need an answer");
}

#[test]
fn a_bot_that_reads_status_wins_each_scenario_and_no_fixed_script_does() {
    check_all(8, 3);
}

#[test]
#[ignore = "the same over many seeds, for the figures in the manual"]
fn figures() {
    check_all(200, 20);
}
