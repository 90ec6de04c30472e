//! The README, the docs, the help and the manual page say what the binary does.

#![cfg(feature = "cli")]

mod common;

use std::fs;

use common::{amaze, assert_same, replay, root};

fn printed(arguments: &[&str]) -> String {
    let assert = amaze().args(arguments).assert().success().stderr("");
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
fn console_examples_print_what_the_readme_and_docs_show() {
    let docs = root().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    for page in docs.chain([root().join("README.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        let blocks: Vec<_> = text.split("```console\n").skip(1).collect();
        assert!(!blocks.is_empty() || !page.ends_with("README.md"));
        for block in blocks {
            let shown = block.split("```").next().unwrap();
            // A page shows standard error as a terminal does: unmarked.
            let actual = replay(shown, root()).replace("\n! ", "\n");
            assert_same(shown, &actual);
        }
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
