//! `amaze city`, played through a pipe.

#![cfg(feature = "cli")]

mod common;

use std::collections::HashMap;
use std::fs;

use predicates::str::contains;

use common::{amaze, assert_snapshot, replay, root};

/// A save from the first release. Every later one must open it, so it is never written again.
const FIRST_SAVE: &str = "first-release-save.json";

/// Replays a transcript in a folder that holds only the first save. What stands after each
/// prompt is typed again, as the input file that its `$ amaze` line names.
fn check_play(name: &str) {
    let fixtures = root().join("fixtures/city");
    let path = fixtures.join(name.replace('_', "-")).with_extension("play");
    let expected = fs::read_to_string(&path).unwrap();
    let (mut inputs, mut input) = (HashMap::<&str, String>::new(), "");
    for line in expected.lines() {
        if line.starts_with("$ amaze") {
            input = line.split_once(" < ").map_or("", |(_, file)| file);
        } else if let Some((_, typed)) = line.split_once(":> ") {
            *inputs.entry(input).or_default() += &format!("{typed}\n");
        }
    }
    assert!(!inputs.is_empty(), "{name} types nothing");
    let folder = tempfile::tempdir().unwrap();
    let save = fs::read(fixtures.join(FIRST_SAVE)).unwrap();
    fs::write(folder.path().join(FIRST_SAVE), save).unwrap();
    for (file, typed) in inputs {
        fs::write(folder.path().join(file), typed).unwrap();
    }
    assert_snapshot(&path, &replay(&expected, folder.path()));
}

/// A test for each transcript in `fixtures/city`, and one that none is forgotten.
macro_rules! plays {
    ($($name:ident),* $(,)?) => {
        $(#[test]
        fn $name() {
            check_play(stringify!($name));
        })*

        #[test]
        fn every_transcript_is_played() {
            let files = fs::read_dir(root().join("fixtures/city")).unwrap();
            let paths = files.map(|file| file.unwrap().path());
            let plays = paths.filter(|path| path.extension().is_some_and(|it| it == "play"));
            assert_eq!(plays.count(), [$(stringify!($name)),*].len());
        }
    };
}

plays! {
    // The specification's list.
    title_prompt_and_start,
    building_takes_money_and_shows_the_map,
    building_needs_enough_money,
    help_screen,
    map_at_any_time,
    quit,
    // The specification's problems.
    x_is_the_column_and_y_the_row,
    start_and_reset_ask_first,
    even_columns_on_a_large_map,
    no_town_before_start,
    bad_build_inputs,
    // The game.
    first_year,
    lines_demolition_and_undo,
    debt_and_bankruptcy,
    save_and_restore,
    export_and_errand,
    the_first_save_plays_on_to_a_win,
    rectangles_fullness_and_history,
    // Scenarios. What a seed gives them must be the same in every release.
    scenario_openings,
    scenario_won,
    scenario_lost,
}

#[test]
fn a_size_that_is_not_one_is_refused_with_the_limit() {
    for size in ["100x10", "0x5", "10", "axb", "10x10x10"] {
        let run = amaze().args(["city", "--size", size]).assert();
        run.code(2).stderr(contains("from 1 to 99"));
    }
}

#[test]
fn the_help_lists_the_scenarios_and_so_does_the_refusal_of_any_other() {
    let help = amaze().args(["city", "--help"]).assert().success();
    let refusal = amaze().args(["city", "--scenario", "atlantis"]).assert().code(2).stdout("");
    for said in [&help.get_output().stdout, &refusal.get_output().stderr] {
        let (said, names) =
            (String::from_utf8_lossy(said), ["riverside", "tinderbox", "smokestack", "arrears"]);
        assert!(names.iter().all(|name| said.contains(name)), "{said}");
    }
    amaze().args(["city", "--scenario", "arrears", "--size", "9x9"]).assert().code(2);
}

#[test]
fn a_file_that_is_not_a_save_is_refused() {
    let run = amaze().args(["city", "--restore", "map.json"]).assert();
    run.code(2).stderr(contains("it is not a saved game"));
}

#[test]
fn the_seed_that_a_game_announces_plays_it_again() {
    let play = |arguments: &[&str]| {
        let mut command = amaze();
        let run = command.args(arguments).write_stdin("start\nmap value\nwait 60\n");
        String::from_utf8(run.output().unwrap().stdout).unwrap()
    };
    let first = play(&["city"]);
    let seed = first.split("(seed").nth(1).unwrap().split(')').next();
    assert_eq!(play(&["city", "--seed", seed.unwrap().trim()]), first);
}

/// Unlike a transcript, this cannot be blessed away.
#[test]
fn the_first_save_opens_with_its_people_money_and_undo_steps() {
    let save = root().join("fixtures/city").join(FIRST_SAVE);
    let mut command = amaze();
    command.args(["city", "--restore"]).arg(save);
    let mut run = command.write_stdin("u; u; u").assert().success();
    for fact in ["September, year 2", "359", "$702 :>", "$1602 :>"] {
        run = run.stdout(contains(fact));
    }
}

/// Never written again either.
#[test]
fn the_second_versions_save_opens_with_its_scenario_history_and_undo_steps() {
    let mut command = amaze();
    command.args(["city", "--restore", "fixtures/city/save-v2.json"]);
    let mut run = command.write_stdin("history\nundo\nundo\nwait 9").assert().success();
    for fact in ["Time left   36 months", "from 212 to 252", "$5263 :>", "burns down 7 buildings"] {
        run = run.stdout(contains(fact));
    }
}

#[test]
fn help_explains_a_command_that_both_games_share() {
    let assert = common::amaze().args(["city", "--seed", "1"]).write_stdin("help quit\n").assert();
    let printed = String::from_utf8_lossy(&assert.get_output().stdout).into_owned();
    let answer = printed.split_once("help quit\n").unwrap().1;
    assert_eq!(answer.lines().next(), Some("quit (q): leave the game."));
}
