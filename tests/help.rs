//! The help and the manual page say what the binary does.

#![cfg(feature = "cli")]

mod common;

use std::fs;

use common::{amaze, root};

fn printed(arguments: &[&str]) -> String {
    let assert = amaze().args(arguments).env("COLUMNS", "80").assert().success().stderr("");
    String::from_utf8(assert.get_output().stdout.clone()).unwrap()
}

/// The subcommands, as bare `amaze` lists them.
fn commands() -> Vec<String> {
    let help = printed(&[]);
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names =
        listed.take_while(|line| !line.is_empty()).filter_map(|line| line[2..].split(' ').next());
    let names: Vec<_> =
        names.filter(|&name| !["", "help"].contains(&name)).map(str::to_owned).collect();
    assert!(names.len() >= 12, "{help}");
    names
}

#[test]
fn short_help_fits_one_screen_and_says_where_the_rest_is() {
    for command in commands().into_iter().map(Some).chain([None]) {
        let arguments = Vec::from_iter(command.as_deref().into_iter().chain(["-h"]));
        let help = printed(&arguments);
        assert!(help.lines().count() < 24, "no line is left for the prompt:\n{help}");
        assert!(
            help.contains("\nExample: ") && help.ends_with(" --help` has the rest.\n"),
            "{help}"
        );
    }
    assert_eq!(printed(&["map.json", "2", "-h"]), printed(&["route", "-h"]));
}

#[test]
fn no_example_in_the_help_is_broken_across_lines() {
    for command in commands() {
        let examples = |columns| {
            let output = amaze().args([&command, "--help"]).env("COLUMNS", columns).unwrap();
            let help = String::from_utf8(output.stdout).unwrap();
            help.split("\n\n").find(|it| it.starts_with("Example")).unwrap().to_owned()
        };
        assert_eq!(examples("80"), examples("100"));
    }
}

#[test]
fn the_routes_help_groups_its_flags_and_its_examples_work() {
    let help = printed(&["route", "--help"]);
    let ungrouped = help.split_once("\nOptions:").unwrap().1.split("\nWhat").next().unwrap();
    assert_eq!(ungrouped.matches(" --").count(), 1, "{ungrouped}");

    let folder = tempfile::tempdir().unwrap();
    for (name, source) in [
        ("map.json", "map.json"),
        ("game.ifm", "fixtures/route/ferry.ifm"),
        ("map.dat", "fixtures/mud/harbour.dat"),
    ] {
        fs::copy(root().join(source), folder.path().join(name)).unwrap();
    }
    let examples = Vec::from_iter(help.lines().filter_map(|line| line.strip_prefix("  amaze ")));
    assert_eq!(examples.len(), 4);
    for example in examples {
        amaze().current_dir(&folder).args(shlex::split(example).unwrap()).assert().success();
    }
}

#[test]
fn every_command_has_an_example_a_completion_and_a_manual_section() {
    let (completions, page) = (printed(&["completions", "fish"]), printed(&["man"]));
    assert!(page.contains(".TH amaze 1") && !page.contains(".SH EXTRA"));
    for command in commands() {
        let help = printed(&[&command, "--help"]);
        assert!(
            help.split_once("\nExample").is_some_and(|(_, it)| it.contains("amaze ")),
            "{command}"
        );
        assert!(completions.contains(&format!("-a \"{command}\"")), "{command}");
        assert!(page.contains(&format!(".SH \"AMAZE {}\"", command.to_uppercase())), "{command}");
    }
}
